#pragma once

namespace parisians::platform {

/// RssAnon plus RssShmem, in MiB: the resident memory that the kernel cannot drop and reread from a file.
double anonymous_mb();

/// MemAvailable, in MiB: what the whole machine can give a new program without swapping.
double available_mb();

/// Gives the heap's free pages back to the system. glibc keeps those that lie between blocks in use.
void release_free_memory();

}  // namespace parisians::platform
