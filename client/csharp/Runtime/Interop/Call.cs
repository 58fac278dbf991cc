#nullable enable
using System;
using System.Threading;

namespace Coffer.Interop
{
    /// <summary>
    /// The sole use of a native client, from <see cref="Enter"/> to <see cref="Dispose"/>. What the
    /// library lends is read within it, and no handler of the game's runs within it.
    /// </summary>
    internal sealed class Call : Arguments
    {
        private int _isEntered;

        public Call(ClientHandle client) => Client = client;

        public ClientHandle Client { get; }

        public Call Enter()
        {
            if (Interlocked.Exchange(ref _isEntered, 1) != 0)
            {
                throw new InvalidOperationException(
                    "A CofferClient is used from one thread at a time, and never from its own transport.");
            }
            if (Client.IsClosed)
            {
                Dispose();
                throw new ObjectDisposedException(nameof(CofferClient));
            }
            return this;
        }

        public override void Dispose()
        {
            base.Dispose();
            Volatile.Write(ref _isEntered, 0);
        }
    }
}
