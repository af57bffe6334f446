#pragma once

namespace parisians::platform {

/// Sets the nice value of the calling thread, and of any that it starts, to the main thread's plus `niceness`.
void lower_thread_priority(int niceness);

/// Makes this process the last to get a core and the first to be killed for memory, ends it when the thread that
/// started it ends, and joins its standard error to its standard output. Call it before starting any thread.
void become_background_job();

}  // namespace parisians::platform
