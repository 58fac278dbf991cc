#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Coffer.Interop
{
    internal sealed class ServerHandle : SafeHandle
    {
        private readonly ServerLog? _log;
        private readonly TaskCompletionSource<bool> _stop = new();

        /// <summary>It takes over the server, and its log if it has one.</summary>
        public ServerHandle(IntPtr server, ServerLog? log) : base(IntPtr.Zero, ownsHandle: true)
        {
            SetHandle(server);
            _log = log;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The server stops once it is disposed and other threads' calls have returned.</summary>
        public Task Stopped => _stop.Task;

        protected override bool ReleaseHandle()
        {
            Native.coffer_server_stop(handle);
            _log?.Dispose();
            _stop.SetResult(true);
            return true;
        }
    }
}
