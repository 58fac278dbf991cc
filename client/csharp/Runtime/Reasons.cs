#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>Words for a <see cref="Reason"/>.</summary>
    public static unsafe class Reasons
    {
        /// <summary>Such as "no_room", as in the server's log and the other clients.</summary>
        public static string GetName(this Reason reason) => Utf8.Read(Native.coffer_reason_name(reason));

        /// <summary>Such as "there is not enough room".</summary>
        public static string GetText(this Reason reason) => Utf8.Read(Native.coffer_reason_text(reason));
    }
}
