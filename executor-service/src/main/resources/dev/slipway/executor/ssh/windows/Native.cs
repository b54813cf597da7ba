// The part of platform.ps1 that needs kernel32. It is C# 5, which is what Windows PowerShell compiles.
using System;
using System.ComponentModel;
using System.Runtime.InteropServices;
using System.Text;

namespace Slipway {
    // A process in a job object of its own, which holds all that the process starts.
    public sealed class Native : IDisposable {
        const uint CreateSuspended = 0x4, CreateBreakawayFromJob = 0x01000000, CreateNoWindow = 0x08000000;
        const uint CreateUnicodeEnvironment = 0x400;
        const uint LimitBreakawayOk = 0x800, LimitKillOnJobClose = 0x2000;
        const uint UseStandardHandles = 0x100, GenericRead = 0x80000000, Utf8 = 65001;
        const int ExtendedLimitInformation = 9;

        readonly IntPtr job, process;

        public int Id { get; private set; }

        public static int StartDetached(string commandLine, string directory) {
            ProcessInformation made = Create(
                commandLine, directory, false, CreateBreakawayFromJob | CreateNoWindow, new StartupInfo());
            CloseHandle(made.Thread);
            CloseHandle(made.Process);
            return made.ProcessId;
        }

        public Native(string commandLine, string directory, string[] variables, IntPtr output, bool diesWithCaller) {
            // The child shares this console, whose code page says how cmd reads a batch file and how programs print.
            SetConsoleCP(Utf8);
            SetConsoleOutputCP(Utf8);
            // The method of .NET would delete a variable whose value is empty.
            foreach (string variable in variables) {
                string[] parts = variable.Split(new[] { '=' }, 2);
                Check(SetEnvironmentVariableW(parts[0], parts[1]));
            }
            job = CreateJobObjectW(IntPtr.Zero, null);
            Check(job != IntPtr.Zero);
            JobLimits limits = new JobLimits();
            limits.Basic.Flags = LimitBreakawayOk | (diesWithCaller ? LimitKillOnJobClose : 0);
            Check(SetInformationJobObject(job, ExtendedLimitInformation, ref limits, Marshal.SizeOf(limits)));

            IntPtr nothing = CreateFileW("NUL", GenericRead, 3, IntPtr.Zero, 3, 0, IntPtr.Zero);
            Check(nothing != new IntPtr(-1));
            ProcessInformation made;
            try {
                Check(SetHandleInformation(nothing, 1, 1));
                StartupInfo startup = new StartupInfo { Flags = UseStandardHandles, Input = nothing, Output = output, Error = output };
                // Suspended, so that it can start nothing before it is in the job.
                made = Create(commandLine, directory, true, CreateSuspended, startup);
            } finally {
                CloseHandle(nothing);
            }
            process = made.Process;
            Id = made.ProcessId;
            try {
                Check(AssignProcessToJobObject(job, process));
                Check(ResumeThread(made.Thread) != -1);
            } catch (Win32Exception) {
                TerminateProcess(process, 1);
                throw;
            } finally {
                CloseHandle(made.Thread);
            }
        }

        public bool HasExited {
            get { return WaitForSingleObject(process, 0) == 0; }
        }

        public int ExitCode {
            get {
                int code;
                Check(GetExitCodeProcess(process, out code));
                return code;
            }
        }

        public void Kill() {
            Check(TerminateJobObject(job, 1));
            WaitForSingleObject(process, 5000);
        }

        public void Dispose() {
            CloseHandle(process);
            CloseHandle(job);
        }

        static ProcessInformation Create(string commandLine, string directory, bool inherit, uint flags, StartupInfo startup) {
            startup.Size = Marshal.SizeOf(startup);
            // Microsoft asks for this flag even when the environment is inherited.
            flags |= CreateUnicodeEnvironment;
            ProcessInformation made;
            Check(CreateProcessW(
                null, new StringBuilder(commandLine), IntPtr.Zero, IntPtr.Zero, inherit, flags, IntPtr.Zero, directory, ref startup, out made));
            return made;
        }

        static void Check(bool succeeded) {
            if (!succeeded) throw new Win32Exception(Marshal.GetLastWin32Error());
        }

        // The structures are public, or the compiler would refuse their unused fields.
        [StructLayout(LayoutKind.Sequential)]
        public struct StartupInfo {
            public int Size;
            public IntPtr Reserved, Desktop, Title;
            public uint X, Y, Width, Height, Columns, Rows, Fill, Flags;
            public ushort ShowWindow, ReservedSize;
            public IntPtr ReservedBytes, Input, Output, Error;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ProcessInformation {
            public IntPtr Process, Thread;
            public int ProcessId, ThreadId;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BasicLimits {
            public long ProcessTime, JobTime;
            public uint Flags;
            public UIntPtr LeastWorkingSet, MostWorkingSet;
            public uint Processes;
            public UIntPtr Affinity;
            public uint Priority, Scheduling;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct JobLimits {
            public BasicLimits Basic;
            public ulong Reads, Writes, Others, ReadBytes, WrittenBytes, OtherBytes;
            public UIntPtr ProcessMemory, JobMemory, PeakProcessMemory, PeakJobMemory;
        }

        [DllImport("kernel32.dll", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern bool CreateProcessW(
            string program, StringBuilder commandLine, IntPtr processSecurity, IntPtr threadSecurity, bool inheritHandles,
            uint flags, IntPtr environment, string directory, ref StartupInfo startup, out ProcessInformation made);
        [DllImport("kernel32.dll", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern IntPtr CreateFileW(string name, uint access, uint share, IntPtr security, uint disposition, uint flags, IntPtr template);
        [DllImport("kernel32.dll", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern IntPtr CreateJobObjectW(IntPtr security, string name);
        [DllImport("kernel32.dll", SetLastError = true, CharSet = CharSet.Unicode)]
        static extern bool SetEnvironmentVariableW(string name, string value);
        [DllImport("kernel32.dll", SetLastError = true)]
        static extern bool SetInformationJobObject(IntPtr job, int kind, ref JobLimits limits, int size);
        [DllImport("kernel32.dll", SetLastError = true)]
        static extern bool AssignProcessToJobObject(IntPtr job, IntPtr process);
        [DllImport("kernel32.dll", SetLastError = true)]
        static extern bool TerminateJobObject(IntPtr job, uint exitCode);
        [DllImport("kernel32.dll", SetLastError = true)]
        static extern bool SetHandleInformation(IntPtr handle, uint mask, uint flags);
        [DllImport("kernel32.dll", SetLastError = true)]
        static extern bool GetExitCodeProcess(IntPtr process, out int exitCode);
        [DllImport("kernel32.dll", SetLastError = true)]
        static extern int ResumeThread(IntPtr thread);
        [DllImport("kernel32.dll")]
        static extern bool TerminateProcess(IntPtr process, uint exitCode);
        [DllImport("kernel32.dll")]
        static extern uint WaitForSingleObject(IntPtr handle, uint milliseconds);
        [DllImport("kernel32.dll")]
        static extern bool CloseHandle(IntPtr handle);
        [DllImport("kernel32.dll")]
        static extern bool SetConsoleCP(uint page);
        [DllImport("kernel32.dll")]
        static extern bool SetConsoleOutputCP(uint page);
    }
}
