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

rem A check is over before the optimising compiler would repay its cost. The JVM refuses to start with
rem two collectors, so none is chosen where the user has options of their own.
set "flags=-XX:TieredStopAtLevel=1 -XX:MetaspaceSize=256m"
if not defined JDK_JAVA_OPTIONS if not defined JAVA_TOOL_OPTIONS if not defined _JAVA_OPTIONS set "flags=%flags% -XX:+UseParallelGC -XX:NewRatio=4 -XX:MaxTenuringThreshold=1"
if "%~1"=="lsp" set "flags="
"%bin%java.exe" %flags% -cp "%~dp0..\lib\*" dev.fencelint.cli.Main %*
exit /b %errorlevel%

:no_jdk
echo fencelint: javac not found; set JAVA_HOME to a JDK, version 17 or later 1>&2
exit /b 2
