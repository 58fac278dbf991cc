#nullable enable
using System;

namespace Coffer
{
    /// <summary>
    /// Carries a client's messages in place of ENet, as a platform's relay does: whole, reliably and
    /// in order, over one link at a time. The client logs in, encrypts, reconnects and resends.
    /// </summary>
    /// <remarks>
    /// Each method is called from within a call on the client. None may block, or call the client.
    /// An exception closes the link, and comes out of <see cref="CofferClient.Poll"/>.
    /// </remarks>
    public abstract class Transport
    {
        /// <summary>For <see cref="CofferClient.Socket"/>.</summary>
        public virtual long Socket => -1;

        /// <summary>Starts a link to the address that the client was told to connect to.</summary>
        public abstract void Dial(string address);

        /// <summary>
        /// Comes once after each dial, even if the link has closed. What was sent should still go
        /// out, since it may be a logout. Nothing more of this link may be reported.
        /// </summary>
        public abstract void HangUp();

        /// <summary>Only on an open link, and at most 16 KiB.</summary>
        public abstract void Send(ReadOnlySpan<byte> message);

        /// <summary>The link's oldest event that has not been reported, or <see cref="LinkEvent.Nothing"/>.</summary>
        public abstract LinkEvent NextEvent();

        /// <summary>
        /// Starts a poll: takes in what has arrived, and says whether the server was heard, even by a
        /// ping. The client drops a link that is silent for its timeout. Null leaves that to the
        /// transport, which must then report a dead link as closed.
        /// </summary>
        /// <param name="pingInterval">How often to ask for a sign of life, if the transport has to ask.</param>
        public virtual bool? Read(TimeSpan pingInterval) => null;

        /// <summary>Ends a poll: sends what <see cref="Send"/> has held back.</summary>
        public virtual void Flush()
        {
        }

        /// <summary><see cref="Reason.Ok"/>, or why no dial could ever reach the address.</summary>
        public virtual Reason CheckAddress(string address) => Reason.Ok;
    }

    /// <summary>What a <see cref="Transport"/> reports of its link.</summary>
    public readonly struct LinkEvent
    {
        private LinkEvent(LinkEventType type, Reason reason, ReadOnlyMemory<byte> bytes)
        {
            Type = type;
            Reason = reason;
            Bytes = bytes;
        }

        public static LinkEvent Nothing => default;

        /// <summary>Once, before any message.</summary>
        public static LinkEvent Opened => new(LinkEventType.Opened, Reason.Ok, default);

        public LinkEventType Type { get; }
        public Reason Reason { get; }
        public ReadOnlyMemory<byte> Bytes { get; }

        /// <summary>At most 256 KiB. The client copies them before it calls the transport again.</summary>
        public static LinkEvent Message(ReadOnlyMemory<byte> bytes) => new(LinkEventType.Message, Reason.Ok, bytes);

        /// <summary>Also for a dial that failed. Give the server's reason if it gave one.</summary>
        public static LinkEvent Closed(Reason reason = Reason.Ok) => new(LinkEventType.Closed, reason, default);
    }
}
