@echo off
rem Double-click this on Windows. It starts the club and opens the browser.
rem A download has a Python of its own. A checkout uses the laptop's.
rem Its messages have no accents, because cmd reads it in a code page that differs by country.
setlocal
title Pepan Durak
if exist "%~dp0program\" goto download
if not exist "%~dp0run.py" goto unpack

rem Each is tried by running it, because "python" may be a stub that leads to the Microsoft Store.
rem The newest that Django and Twisted list comes first, and one that they do not list last.
for %%v in (3.14 3.13 3.12 3.11 3.15) do call :try py -%%v
call :try python
call :try py
if not defined PEPAN_PYTHON goto install

%PEPAN_PYTHON% "%~dp0run.py" serve --open %*
if "%errorlevel%"=="0" exit /b 0
goto wait

:try
if defined PEPAN_PYTHON exit /b
%* -c "import tomllib" <nul >nul 2>nul
if "%errorlevel%"=="0" set "PEPAN_PYTHON=%*"
exit /b

:download
"%~dp0program\python.exe" -m club.cli serve --open %*
if "%errorlevel%"=="0" exit /b 0
rem With 75 the server asks to be started again, to restore a backup.
if "%errorlevel%"=="75" goto download
rem If Python runs at all, the server has said what is wrong.
"%~dp0program\python.exe" -c "import club.cli" <nul >nul 2>nul
if "%errorlevel%"=="0" goto wait
echo Pepan Durak cannot start on this laptop. The guide in its folder says what to do.
echo.
echo Pepan Durak se na tomto notebooku neda spustit. Poradi vam navod v jeho slozce.
echo.
echo Pepan Durak startet auf diesem Laptop nicht. Die Anleitung in seinem Ordner hilft weiter.
goto wait

:unpack
echo This file is still inside the ZIP, or was moved away from its folder.
echo Right-click the ZIP, choose "Extract All", and start the file in the new folder.
echo.
echo Tento soubor je jeste v archivu ZIP, nebo neni ve sve slozce.
echo Kliknete na ZIP pravym tlacitkem, zvolte "Extrahovat vse" a spustte soubor v nove slozce.
echo.
echo Diese Datei steckt noch im ZIP oder liegt nicht in ihrem Ordner.
echo Klicke das ZIP mit rechts an, nimm "Alle extrahieren" und starte die Datei im neuen Ordner.
goto wait

:install
echo This copy needs Python 3.14, which is free. Install it, and start this file again.
echo.
echo Tato kopie potrebuje Python 3.14, ktery je zdarma. Nainstalujte ho a spustte soubor znovu.
echo.
echo Diese Kopie braucht das kostenlose Python 3.14. Installiere es und starte die Datei neu.
echo.
echo https://www.python.org/downloads/

:wait
echo.
pause
exit /b 1
