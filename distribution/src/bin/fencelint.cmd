@echo off
rem Runs Fencelint's command line.
setlocal

set "bin="
if defined JAVA_HOME set "bin=%JAVA_HOME:"=%\bin\"
if defined bin (
  if not exist "%bin%javac.exe" goto no_jdk
) else (
  where /q javac.exe || goto no_jdk
)

set "launch=%~dp0..\launch"
set flags="@%launch%\check.flags"
set collector="@%launch%\check-gc.flags"
if "%~1"=="lsp" set "flags="
if "%~1"=="lsp" set collector="@%launch%\lsp-gc.flags"
if "%~1"=="explore" set "flags="
if "%~1"=="explore" set collector="@%launch%\lsp-gc.flags"
rem The JVM refuses to start with two collectors, so none is chosen where the user has options of their own.
if defined JDK_JAVA_OPTIONS set "collector="
if defined JAVA_TOOL_OPTIONS set "collector="
if defined _JAVA_OPTIONS set "collector="

"%bin%java.exe" "@%launch%\common.flags" %flags% %collector% -cp "%~dp0..\lib\*" dev.fencelint.cli.Launched %*
rem A JVM that is too old or cannot start exits with 1, so Launched says 81 in its place.
if "%errorlevel%"=="0" exit /b 0
if "%errorlevel%"=="81" exit /b 1
if "%errorlevel%"=="2" exit /b 2
echo fencelint: the JVM failed with exit code %errorlevel%; it must be of a JDK of version 17 or later 1>&2
exit /b 2

:no_jdk
echo fencelint: no JDK of version 17 or later found; set JAVA_HOME to one 1>&2
exit /b 2
