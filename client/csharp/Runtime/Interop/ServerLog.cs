#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Coffer.Interop
{
    /// <summary>Passes a server's log to the game's handler, on whichever thread writes it.</summary>
    internal sealed unsafe class ServerLog : IDisposable
    {
        // C's pointer to it lasts only as long as the delegate does.
        private static readonly CofferServerOptions.LogCallback Callback = OnLine;

        [ThreadStatic]
        private static bool t_isInHandler;

        private readonly Action<ServerLogLevel, string> _handler;
        // Weak, so that it finds nothing when a server that was never disposed is finalized.
        private GCHandle _context;

        public ServerLog(Action<ServerLogLevel, string> handler)
        {
            _handler = handler;
            _context = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public static IntPtr Function => Marshal.GetFunctionPointerForDelegate(Callback);

        public void* Context => (void*)GCHandle.ToIntPtr(_context);

        /// <summary>The server's thread would wait for itself.</summary>
        public static void ThrowIfInHandler()
        {
            if (t_isInHandler)
            {
                throw new InvalidOperationException("A server's log handler cannot call a server.");
            }
        }

        public void Dispose() => _context.Free();

        [MonoPInvokeCallback(typeof(CofferServerOptions.LogCallback))]
        private static void OnLine(void* context, ServerLogLevel level, byte* line)
        {
            t_isInHandler = true;
            try
            {
                ((ServerLog?)GCHandle.FromIntPtr((IntPtr)context).Target)?._handler(level, Utf8.Read(line));
            }
            catch (Exception)
            {
                // It must not unwind through C, and the log is where it would be told.
            }
            t_isInHandler = false;
        }
    }
}
