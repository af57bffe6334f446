#pragma once

namespace parisians::platform {

/// Sets the nice value of the calling thread, and of any that it starts, to the main thread's plus `niceness`.
void lower_thread_priority(int niceness);

}  // namespace parisians::platform
