@echo off
setlocal DisableDelayedExpansion
title TraceTable
if not exist "%~dp0program\python.exe" goto packed
if exist "%~dp0data\" set "TRACETABLE_DATA=%~dp0data"
if "%~1"=="" goto double_click
"%~dp0program\python.exe" -X utf8 -m tracetable %*
exit /b %errorlevel%

:double_click
echo Starting TraceTable. Keep this window open until the lesson is over.
"%~dp0program\python.exe" -X utf8 -m tracetable run
if not errorlevel 1 exit /b 0
pause
exit /b 1

:packed
echo Unpack the zip first: right-click it, and choose Extract All.
echo Then double-click TraceTable in the new folder.
pause
exit /b 1
