#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading.Tasks;
using Coffer.Interop;

namespace Coffer
{
    // How events and answers reach the game. Each is copied first, and the game's code runs only
    // between calls of libcoffer, so that code is free to throw, to call the client or to dispose it.
    public sealed unsafe partial class CofferClient
    {
        private static readonly Task<Answer> StepAdded = Task.FromResult(new Answer(Reason.Ok, ""));

        private readonly Dictionary<long, TaskCompletionSource<Answer>> _expected = new();
        private readonly Queue<Delivery> _deliveries = new();
        private TaskCompletionSource<Answer>? _login;
        private long _lastRequest;
        private bool _isPolling;

        /// <summary>Raised for every event, after that event's own handlers.</summary>
        public event Action<ClientEvent>? AnyEvent;

        private bool IsDisposed => _call.Client.IsClosed;

        /// <summary>
        /// Does the client's work, raises its events and completes its tasks, on this thread. Call it in
        /// every frame, and during long loads too.
        /// </summary>
        /// <remarks>
        /// A handler's exception comes out of this call, and the next one goes on with the next event.
        /// A handler may make any call on the client but this one.
        /// </remarks>
        public void Poll()
        {
            using (Enter())
            {
                if (_isPolling)
                {
                    throw new InvalidOperationException("Poll cannot be called from within Poll.");
                }
                _isPolling = true;
            }
            try
            {
                DeliverAll();
            }
            finally
            {
                _isPolling = false;
            }
            _call.Client.Bridge?.ThrowFailure();
        }

        /// <summary>
        /// Logs out and frees the client. It raises no more events, but completes every task: those
        /// without an answer as <see cref="Reason.OutcomeUnknown"/>.
        /// </summary>
        public void Dispose()
        {
            if (IsDisposed)
            {
                return;
            }
            using (Call call = Enter())
            {
                Native.coffer_disconnect(call.Client);
                while (TakeEvent(call))
                {
                }
                call.Client.Dispose();
            }
            Debug.Assert(_expected.Count == 0 && _login == null, "A logout ends all requests and the login.");
            while (_deliveries.Count > 0)
            {
                _deliveries.Dequeue().Complete();
            }
        }

        // An answer to a request that this poll's handlers made waits for the next poll, with all that
        // follows it. Else code that retries a request which is refused at once would freeze the game.
        private void DeliverAll()
        {
            long lastEarlierRequest = _lastRequest;
            while (!IsDisposed)
            {
                if (_deliveries.Count > 0 && _deliveries.Peek().Request <= lastEarlierRequest)
                {
                    Deliver(_deliveries.Dequeue());
                    continue;
                }
                using Call call = Enter();
                if (!TakeEvent(call))
                {
                    return;
                }
            }
        }

        private void Deliver(in Delivery delivery)
        {
            delivery.Complete();
            if (!IsDisposed)
            {
                HandlersOf(delivery.Event.Type)?.Invoke(delivery.Event);
            }
            if (!IsDisposed)
            {
                AnyEvent?.Invoke(delivery.Event);
            }
        }

        private Task<Answer> Expect(long request)
        {
            if (request == 0)
            {
                return StepAdded;
            }
            _mirror.ForgetPredicted();
            _lastRequest = request;
            var source = new TaskCompletionSource<Answer>();
            _expected.Add(request, source);
            return source.Task;
        }

        /// <summary>Queues a copy of libcoffer's next event; false if there is none for now.</summary>
        private bool TakeEvent(Call call)
        {
            CofferEvent* native = Native.coffer_poll(call.Client);
            if (native == null)
            {
                return false;
            }
            ForgetWhatChanged(call, native);
            TaskCompletionSource<Answer>? source = null;
            if (native->type == ClientEventType.Answer && !_expected.Remove(native->request, out source))
            {
                return true; // for an abandoned batch
            }
            if (EndsLogin(call, native->type))
            {
                (source, _login) = (_login, null);
            }
            _deliveries.Enqueue(new Delivery(new ClientEvent(native, call.Client, _copier), native->request, source));
            return true;
        }

        // The state tells a login's own ending from what an earlier session has left in the queue.
        private static bool EndsLogin(Call call, ClientEventType type) =>
            (type == ClientEventType.Connected && Native.coffer_state(call.Client) == ClientState.Ready) ||
            (type == ClientEventType.Ended && Native.coffer_state(call.Client) == ClientState.Offline);

        private void ForgetWhatChanged(Call call, CofferEvent* native)
        {
            if (native->type == ClientEventType.Catalog)
            {
                Catalog.Forget();
            }
            // If a periodic snapshot changes a slot, other events say so.
            bool isIdle = native->type == ClientEventType.Snapshot && native->cause == Cause.Periodic &&
                Native.coffer_pending(call.Client) == 0;
            if (!isIdle)
            {
                _mirror.Forget();
            }
        }

        /// <summary>An event, and the task that it completes, if any.</summary>
        private readonly struct Delivery
        {
            private readonly TaskCompletionSource<Answer>? _source;

            public Delivery(ClientEvent copy, long request, TaskCompletionSource<Answer>? source) =>
                (Event, Request, _source) = (copy, request, source);

            public ClientEvent Event { get; }

            /// <summary>0 unless it is an answer.</summary>
            public long Request { get; }

            public void Complete() => _source?.SetResult(Event.Answer ?? new Answer(Event.Reason, Event.Text));
        }
    }
}
