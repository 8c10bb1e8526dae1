@echo off
rem Opens the home screen. With arguments, it is the larp-terminal command.
setlocal DisableDelayedExpansion
for %%F in ("%~dp0.") do set "LARP_PACKAGE=%%~fF"
if not exist "%~dp0python\python.exe" goto packed
if "%~1"=="" goto home
"%~dp0python\python.exe" -m terminal %*
exit /b %errorlevel%

:home
title larp-terminal
"%~dp0python\python.exe" -m terminal home
if "%errorlevel%"=="0" exit /b 0
rem cmd.exe reads each line in the current code page, so Russian must come after chcp.
chcp 65001 >nul
echo.
echo larp-terminal has stopped. If Windows blocked it, or a file is missing, see README.html.
echo larp-terminal остановился. Если его заблокировала Windows или не хватает файла, откройте README.html.
goto failed

:packed
chcp 65001 >nul
echo Unpack the whole zip first: right-click it and choose "Extract All". Then start this file in the new folder.
echo Сначала распакуйте весь архив: щёлкните по нему правой кнопкой и выберите «Извлечь все». Затем запустите этот файл из новой папки.

:failed
pause
exit /b 1
