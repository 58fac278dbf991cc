#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Coffer.Interop
{
    internal sealed class ClientHandle : SafeHandle
    {
        /// <summary>It takes over the client, and the bridge to its transport if it has one.</summary>
        public ClientHandle(IntPtr client, TransportBridge? bridge = null) : base(IntPtr.Zero, ownsHandle: true)
        {
            if (client == IntPtr.Zero)
            {
                throw new CofferException("libcoffer was built for another version of ENet than this system has.");
            }
            SetHandle(client);
            Bridge = bridge;
        }

        public TransportBridge? Bridge { get; }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.coffer_destroy(handle);
            Bridge?.Dispose();
            return true;
        }
    }
}
