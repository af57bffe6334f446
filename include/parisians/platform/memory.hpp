#pragma once

namespace parisians::platform {

/// RssAnon plus RssShmem: the memory that cannot be dropped and read again.
double anonymous_mb();

}  // namespace parisians::platform
