#pragma once

namespace parisians::platform {

/// Installs handlers so that SIGINT and SIGTERM set `stop_requested` instead of killing the process.
void catch_stop_signals();
bool stop_requested();
/// Throws std::runtime_error if `stop_requested`, so that destructors remove half-written output.
void stop_if_requested();
inline constexpr const char* kStoppedMessage = "stopped before the end; nothing was changed.";

/// Installs a handler so that SIGHUP requests a reload of the settings.
void catch_reload_signal();
/// Whether SIGHUP has arrived since the last call.
bool reload_requested();

}  // namespace parisians::platform
