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

rem A run is over before the optimising compiler would repay its cost.
"%bin%java.exe" -XX:TieredStopAtLevel=1 -cp "%~dp0..\lib\*" dev.fencelint.cli.Main %*
exit /b %errorlevel%

:no_jdk
echo fencelint: javac not found; set JAVA_HOME to a JDK, version 17 or later 1>&2
exit /b 2
