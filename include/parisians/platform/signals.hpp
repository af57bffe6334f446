#pragma once

namespace parisians::platform {

/// From now on SIGINT and SIGTERM ask the program to stop, where they would have killed it.
void catch_stop_signals();
bool stop_requested();
/// Throws if a stop was asked for, so that destructors tidy up what is half written.
void stop_if_requested();
inline constexpr const char* kStoppedMessage = "stopped before the end; nothing was changed.";

/// From now on SIGHUP asks for the settings to be read again.
void catch_reload_signal();
/// True once for each time.
bool reload_requested();

}  // namespace parisians::platform
