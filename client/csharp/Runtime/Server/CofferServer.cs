#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// Coffer's server inside the game's own process, for playing alone or as a host. It runs on threads
    /// of its own, and any thread may call it.
    /// </summary>
    public sealed unsafe class CofferServer : IDisposable
    {
        /// <summary>The address to connect to, for a client from <see cref="CreateClient"/>.</summary>
        public const string LocalAddress = Native.COFFER_SERVER_LOCAL;

        private const int CauseBytes = 2048;

        private readonly ServerHandle _handle;

        private CofferServer(ServerHandle handle) => _handle = handle;

        /// <summary>False while the save cannot be written, as on a full disk. The server keeps trying.</summary>
        public bool IsReady => Native.coffer_server_is_ready(Handle);

        private ServerHandle Handle
        {
            get
            {
                ServerLog.ThrowIfInHandler();
                return _handle.IsClosed ? throw new ObjectDisposedException(nameof(CofferServer)) : _handle;
            }
        }

        /// <summary>Waits until the save is open and served. It opens no socket.</summary>
        /// <exception cref="CofferException">It says why, such as a fault in the catalog or a save in use.</exception>
        public static CofferServer Start(ServerOptions options)
        {
            _ = options ?? throw new ArgumentNullException(nameof(options));
            ServerLog.ThrowIfInHandler();
            using var arguments = new Arguments();
            var native = new CofferServerOptions
            {
                size = (nuint)sizeof(CofferServerOptions),
                folder = arguments.Pass(options.Folder),
                catalog = arguments.Pass(options.CatalogPath),
                catalog_text = arguments.Pass(options.CatalogText),
                is_verbose = Convert.ToByte(options.IsVerbose),
                max_players = options.MaxPlayers,
            };
            ServerLog? log = options.Log == null ? null : new ServerLog(options.Log);
            if (log != null)
            {
                native.log = ServerLog.Function;
                native.log_context = log.Context;
            }
            byte* cause = stackalloc byte[CauseBytes];
            IntPtr server = Native.coffer_server_start(&native, cause, CauseBytes);
            if (server == IntPtr.Zero)
            {
                log?.Dispose();
                throw new CofferException(Utf8.Read(cause));
            }
            return new CofferServer(new ServerHandle(server, log));
        }

        /// <summary>A ticket that can log in to this save for so long, also after a restart.</summary>
        /// <exception cref="CofferException">The name or the time will not do.</exception>
        public string MakeTicket(string name, Role role, TimeSpan life)
        {
            using var arguments = new Arguments();
            byte* ticket = stackalloc byte[Native.COFFER_TICKET_BYTES];
            Reason reason = Native.coffer_server_make_ticket(
                Handle, ticket, arguments.Pass(name), role, life.Ticks / TimeSpan.TicksPerSecond);
            CofferException.ThrowUnlessOk(reason, "make a ticket");
            return Utf8.Read(ticket);
        }

        /// <summary>A client that reaches this server without a socket, at <see cref="LocalAddress"/>.</summary>
        public CofferClient CreateClient()
        {
            IntPtr client = Native.coffer_create_with_transport(
                Native.coffer_server_transport(), Native.coffer_server_endpoint(Handle));
            return new CofferClient(new ClientHandle(client)) { LocalServer = this };
        }

        /// <summary>
        /// Starts to accept friends at "HOST:PORT", such as "0.0.0.0:7777", and returns the port. Port 0
        /// picks a free one. It can succeed once.
        /// </summary>
        /// <exception cref="CofferException">It says why. The server goes on as before.</exception>
        public int Listen(string address)
        {
            using var arguments = new Arguments();
            byte* cause = stackalloc byte[CauseBytes];
            long port = Native.coffer_server_listen(Handle, arguments.Pass(address), cause, CauseBytes);
            return port != 0 ? (int)port : throw new CofferException(Utf8.Read(cause));
        }

        /// <summary>Stops or starts the world clock, so that nothing ages. Requests are still answered.</summary>
        public void SetPaused(bool isPaused) => Native.coffer_server_set_paused(Handle, isPaused);

        /// <summary>
        /// Makes another save, in a folder that holds none yet, with all that was answered before the call.
        /// Only the caller waits: play goes on.
        /// </summary>
        /// <exception cref="CofferException">It says why. No half of a save is left.</exception>
        public void Copy(string folder)
        {
            using var arguments = new Arguments();
            byte* cause = stackalloc byte[CauseBytes];
            if (!Native.coffer_server_copy(Handle, arguments.Pass(folder), cause, CauseBytes))
            {
                throw new CofferException(Utf8.Read(cause));
            }
        }

        /// <summary>
        /// <see cref="Copy"/> on a thread of its own, where its task also completes, unlike a client's.
        /// </summary>
        public Task CopyAsync(string folder)
        {
            // Held from now on, or a Dispose could stop the server before that thread has begun.
            bool isHeld = false;
            Handle.DangerousAddRef(ref isHeld);
            return Task.Factory.StartNew(
                CopyAndLetGo, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);

            void CopyAndLetGo()
            {
                try
                {
                    Copy(folder);
                }
                finally
                {
                    _handle.DangerousRelease();
                }
            }
        }

        /// <summary>Waits for any copy, says goodbye to all clients, and closes the save.</summary>
        public void Dispose()
        {
            ServerLog.ThrowIfInHandler();
            _handle.Dispose();
            _handle.Stopped.Wait();
        }
    }
}
