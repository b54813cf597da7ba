@echo off
rem Stands for a long job: it adds a line to its log about once a second.
:again
echo working>>%1.log
ping -n 2 127.0.0.1 >nul
goto again
