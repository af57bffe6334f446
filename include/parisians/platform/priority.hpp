#pragma once

namespace parisians::platform {

/// Makes the calling thread, and any that it starts, nicer than the main thread by `niceness`.
void lower_thread_priority(int niceness);

}  // namespace parisians::platform
