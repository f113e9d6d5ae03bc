package dev.fencelint.explorer.guest;

import java.util.ResourceBundle;

/** Stands for the JDK's loggers, which would read their settings from a file. */
record PrintingLogger(String name) implements System.Logger {
  @Override
  public String getName() {
    return name;
  }

  @Override
  public boolean isLoggable(Level level) {
    return level.getSeverity() >= Level.INFO.getSeverity();
  }

  @Override
  public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
    if (isLoggable(level)) {
      print(level.getName(), thrown == null ? message : message + ": " + thrown);
    }
  }

  @Override
  public void log(Level level, ResourceBundle bundle, String format, Object... arguments) {
    if (isLoggable(level)) {
      print(level.getName(), fill(format, arguments));
    }
  }

  static void print(String level, String message) {
    System.err.println(level + ": " + message);
  }

  static String fill(String format, Object[] arguments) {
    String message = String.valueOf(format);
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      message = message.replace("{" + i + "}", String.valueOf(arguments[i]));
    }
    return message;
  }
}
