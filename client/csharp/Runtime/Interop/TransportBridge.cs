#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Coffer.Interop.CofferTransport;

namespace Coffer.Interop
{
    /// <summary>
    /// Lets libcoffer call a <see cref="Transport"/>. No exception may unwind through C, so one
    /// closes the link, and is kept for <see cref="ThrowFailure"/>.
    /// </summary>
    internal sealed unsafe class TransportBridge : IDisposable
    {
        // C's pointers to these last only as long as the delegates do.
        private static readonly DialCallback Dial = OnDial;
        private static readonly HangUpCallback HangUp = OnHangUp;
        private static readonly SendCallback Send = OnSend;
        private static readonly NextEventCallback NextEvent = OnNextEvent;
        private static readonly ReadCallback Read = OnRead;
        private static readonly FlushCallback Flush = OnFlush;
        private static readonly SocketCallback Socket = OnSocket;
        private static readonly CheckAddressCallback CheckAddress = OnCheckAddress;

        private readonly Transport _transport;
        private readonly Arguments _message = new();
        // Weak, so that it finds nothing when a client that was never disposed is finalized.
        private GCHandle _context;
        private ExceptionDispatchInfo? _failure;
        private bool _isOpen;
        private bool _isBroken;

        private TransportBridge(Transport transport)
        {
            _transport = transport;
            _context = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public static ClientHandle CreateClient(Transport transport)
        {
            var bridge = new TransportBridge(transport ?? throw new ArgumentNullException(nameof(transport)));
            var table = new CofferTransport
            {
                size = (nuint)sizeof(CofferTransport),
                dial = Marshal.GetFunctionPointerForDelegate(Dial),
                hang_up = Marshal.GetFunctionPointerForDelegate(HangUp),
                send = Marshal.GetFunctionPointerForDelegate(Send),
                next_event = Marshal.GetFunctionPointerForDelegate(NextEvent),
                read = Marshal.GetFunctionPointerForDelegate(Read),
                flush = Marshal.GetFunctionPointerForDelegate(Flush),
                socket = Marshal.GetFunctionPointerForDelegate(Socket),
                check_address = Marshal.GetFunctionPointerForDelegate(CheckAddress),
            };
            void* context = (void*)GCHandle.ToIntPtr(bridge._context);
            return new ClientHandle(Native.coffer_create_with_transport(&table, context), bridge);
        }

        /// <summary>Throws the first that the transport has thrown since the last call.</summary>
        public void ThrowFailure()
        {
            ExceptionDispatchInfo? failure = _failure;
            _failure = null;
            failure?.Throw();
        }

        public void Dispose()
        {
            _context.Free();
            _message.Dispose();
        }

        private static TransportBridge? Of(void* context) =>
            (TransportBridge?)GCHandle.FromIntPtr((IntPtr)context).Target;

        private static void Fail(void* context, Exception exception)
        {
            TransportBridge bridge = Of(context)!;
            bridge._failure ??= ExceptionDispatchInfo.Capture(exception);
            bridge._isBroken = true;
        }

        [MonoPInvokeCallback(typeof(DialCallback))]
        private static void OnDial(void* context, byte* address)
        {
            try
            {
                TransportBridge bridge = Of(context)!;
                bridge._isOpen = bridge._isBroken = false;
                bridge._transport.Dial(Utf8.Read(address));
            }
            catch (Exception exception)
            {
                Fail(context, exception);
            }
        }

        [MonoPInvokeCallback(typeof(HangUpCallback))]
        private static void OnHangUp(void* context)
        {
            try
            {
                Of(context)?._transport.HangUp();
            }
            catch (Exception exception)
            {
                Fail(context, exception);
            }
        }

        [MonoPInvokeCallback(typeof(SendCallback))]
        private static void OnSend(void* context, byte* bytes, nuint size)
        {
            try
            {
                Of(context)?._transport.Send(new ReadOnlySpan<byte>(bytes, (int)size));
            }
            catch (Exception exception)
            {
                Fail(context, exception);
            }
        }

        [MonoPInvokeCallback(typeof(NextEventCallback))]
        private static void OnNextEvent(void* context, CofferLinkEvent* linkEvent)
        {
            try
            {
                *linkEvent = Of(context)!.TakeEvent();
            }
            catch (Exception exception)
            {
                Fail(context, exception);
                linkEvent->type = LinkEventType.Closed;
            }
        }

        [MonoPInvokeCallback(typeof(ReadCallback))]
        private static int OnRead(void* context, long pingMilliseconds)
        {
            try
            {
                TransportBridge bridge = Of(context)!;
                TimeSpan ping = TimeSpan.FromMilliseconds(pingMilliseconds);
                return (bridge._transport.Read(ping) ?? bridge._isOpen) ? 1 : 0;
            }
            catch (Exception exception)
            {
                Fail(context, exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(FlushCallback))]
        private static void OnFlush(void* context)
        {
            try
            {
                Of(context)?._transport.Flush();
            }
            catch (Exception exception)
            {
                Fail(context, exception);
            }
        }

        [MonoPInvokeCallback(typeof(SocketCallback))]
        private static long OnSocket(void* context)
        {
            try
            {
                return Of(context)!._transport.Socket;
            }
            catch (Exception exception)
            {
                Fail(context, exception);
                return -1;
            }
        }

        [MonoPInvokeCallback(typeof(CheckAddressCallback))]
        private static Reason OnCheckAddress(void* context, byte* address)
        {
            try
            {
                return Of(context)!._transport.CheckAddress(Utf8.Read(address));
            }
            catch (Exception exception)
            {
                Fail(context, exception);
                return Reason.BadAddress;
            }
        }

        private CofferLinkEvent TakeEvent()
        {
            LinkEvent next = _isBroken ? LinkEvent.Closed() : _transport.NextEvent();
            _isOpen |= next.Type == LinkEventType.Opened;
            _message.Dispose();
            return new CofferLinkEvent
            {
                type = next.Type,
                reason = next.Reason,
                bytes = _message.Pass(next.Bytes),
                size = Arguments.SizeOf(next.Bytes),
            };
        }
    }
}
