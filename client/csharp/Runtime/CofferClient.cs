#nullable enable
using System;
using System.Threading.Tasks;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// A client of a Coffer server, for a player's game or the game's own server, as its ticket says.
    /// Call <see cref="Poll"/> in every frame: events are raised and tasks complete within it.
    /// </summary>
    /// <remarks>
    /// Nothing blocks, and it is used from one thread at a time. All that it gives is a copy, which
    /// stays as it is and can be kept, even after <see cref="Dispose"/>.
    /// </remarks>
    public sealed unsafe partial class CofferClient : IDisposable
    {
        private readonly Call _call;
        private readonly Copier _copier = new();
        private readonly Mirror _mirror;

        /// <summary>One that connects over ENet.</summary>
        public CofferClient() : this(new ClientHandle(Native.coffer_create()))
        {
        }

        /// <summary>One that connects over a transport of the game's own, which serves no other client.</summary>
        public CofferClient(Transport transport) : this(TransportBridge.CreateClient(transport))
        {
        }

        internal CofferClient(ClientHandle handle)
        {
            _call = new Call(handle);
            _mirror = new Mirror(_copier);
            Catalog = new Catalog(this, _copier);
        }

        /// <summary>The version of libcoffer.</summary>
        public static string Version => Utf8.Read(Native.coffer_version());

        public Catalog Catalog { get; }

        /// <summary>The server that made this client, which is thus not collected while the client is in use.</summary>
        public CofferServer? LocalServer { get; internal set; }

        public ClientState State
        {
            get
            {
                using Call call = Enter();
                return Native.coffer_state(call.Client);
            }
        }

        /// <summary>How many requests the server has not answered yet.</summary>
        public int Pending
        {
            get
            {
                using Call call = Enter();
                return (int)Native.coffer_pending(call.Client);
            }
        }

        /// <summary>
        /// The link's socket, or -1. It changes on reconnection. A program without frames can sleep until
        /// it is readable, for up to 20 ms, between polls.
        /// </summary>
        public long Socket
        {
            get
            {
                using Call call = Enter();
                return Native.coffer_socket(call.Client);
            }
        }

        /// <summary>
        /// Starts a new login at "HOST:PORT". The task completes when the client is ready, or has given up.
        /// From then on it reconnects and resends by itself, and no request runs twice.
        /// </summary>
        /// <remarks>The task of an earlier login that is still under way gets this one's outcome.</remarks>
        public Task<Answer> ConnectAsync(string address, string ticket)
        {
            using Call call = Enter();
            Reason reason = Native.coffer_connect(call.Client, call.Pass(address), call.Pass(ticket));
            if (reason != Reason.Ok)
            {
                string? fault = reason == Reason.BadTicket ? Tickets.FindFault(ticket) : null;
                return Task.FromResult(new Answer(reason, fault ?? ""));
            }
            _mirror.Forget();
            return (_login ??= new TaskCompletionSource<Answer>()).Task;
        }

        /// <summary>The answer to <see cref="NeedsTicket"/>: a fresh ticket for the same name.</summary>
        public Reason SetTicket(string ticket)
        {
            using Call call = Enter();
            return Native.coffer_set_ticket(call.Client, call.Pass(ticket));
        }

        /// <summary>Drops the link and resumes at once. For when the game knows that its network has changed.</summary>
        public void Reconnect()
        {
            using Call call = Enter();
            Native.coffer_reconnect(call.Client);
            _mirror.Forget();
        }

        /// <summary>Logs out. Requests without an answer end as <see cref="Reason.OutcomeUnknown"/>.</summary>
        public void Disconnect()
        {
            using Call call = Enter();
            Native.coffer_disconnect(call.Client);
            _mirror.Forget();
        }

        /// <summary>How long the server may be silent: 5 seconds, unless this sets another time.</summary>
        public void SetTimeout(TimeSpan timeout)
        {
            using Call call = Enter();
            Native.coffer_set_timeout(call.Client, timeout.Ticks / TimeSpan.TicksPerMillisecond);
        }

        /// <summary>It holds from the next connection on.</summary>
        public void SetUpdates(Updates updates)
        {
            using Call call = Enter();
            Native.coffer_set_updates(call.Client, (uint)updates);
        }

        /// <summary>
        /// Call it after drawing. <see cref="Cued"/> waits for 30 frames, so a loading screen is quiet.
        /// </summary>
        public void Frame()
        {
            using Call call = Enter();
            Native.coffer_frame(call.Client);
        }

        /// <summary>Sets another number of frames for <see cref="Frame"/>.</summary>
        public void SetQuietFrames(int frames)
        {
            using Call call = Enter();
            Native.coffer_set_quiet_frames(call.Client, frames);
        }

        /// <summary>Switches <see cref="Cued"/> on or off.</summary>
        public void SetSounds(bool isOn)
        {
            using Call call = Enter();
            Native.coffer_set_sounds(call.Client, isOn);
        }

        /// <summary>
        /// Sends the steps as one transaction. The answer has an entry for each; a refusal's value is the
        /// step at fault, from 1.
        /// </summary>
        public Task<Answer> SendBatchAsync(Batch batch, RequestOptions? options = null)
        {
            _ = batch ?? throw new ArgumentNullException(nameof(batch));
            using (Call call = Enter())
            {
                options?.Apply(call);
                Native.coffer_begin_batch(call.Client);
            }
            try
            {
                batch.Steps.ForEach(step => step(this));
            }
            catch
            {
                AbandonBatch();
                throw;
            }
            using Call last = Enter();
            return Expect(Native.coffer_send_batch(last.Client));
        }

        internal Call Enter() => _call.Enter();

        // libcoffer refuses a batch that is begun twice, without sending it. No one expects that answer.
        private void AbandonBatch()
        {
            using Call call = Enter();
            Native.coffer_begin_batch(call.Client);
            _ = Native.coffer_send_batch(call.Client);
        }
    }
}
