@echo off
rem The pilothouse command inside the app, run on the app's own Node. Add this folder to your PATH.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Pilothouse.exe" "%~dp0..\app.asar\dist\cli.cjs" %*
