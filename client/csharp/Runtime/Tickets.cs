#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// A ticket logs a client in. Only a backend or the game's server may hold the secret that signs
    /// them, never a player's game.
    /// </summary>
    public static unsafe class Tickets
    {
        private const int TextBytes = 1024;

        /// <summary>The secret of <c>cofferd serve --dev</c>.</summary>
        public static string DevSecret => Utf8.Read(Native.coffer_dev_secret());

        /// <summary>With an account, the player's items bind to that in place of the name.</summary>
        /// <exception cref="CofferException">A name, the secret or the time will not do.</exception>
        public static string Make(
            string secret, string name, Role role, DateTimeOffset expires, string? account = null)
        {
            using var arguments = new Arguments();
            byte* ticket = stackalloc byte[Native.COFFER_TICKET_BYTES];
            Reason reason = Native.coffer_make_account_ticket(ticket, arguments.Pass(secret), arguments.Pass(name),
                arguments.Pass(account), role, expires.ToUnixTimeSeconds());
            CofferException.ThrowUnlessOk(reason, "make a ticket");
            return Utf8.Read(ticket);
        }

        /// <summary>What is wrong with a ticket; null if only its server could fault it.</summary>
        public static string? FindFault(string ticket)
        {
            using var arguments = new Arguments();
            byte* cause = stackalloc byte[TextBytes];
            Reason reason = Native.coffer_check_ticket(arguments.Pass(ticket), cause, TextBytes);
            return reason == Reason.Ok ? null : Utf8.Read(cause);
        }

        /// <summary>Reads what a ticket claims. It checks no signature, so trust neither.</summary>
        public static bool TryRead(string ticket, out string name, out Role role)
        {
            using var arguments = new Arguments();
            byte* claimedName = stackalloc byte[TextBytes];
            Role claimedRole = default;
            bool isRead =
                Native.coffer_read_ticket(arguments.Pass(ticket), claimedName, TextBytes, &claimedRole) == Reason.Ok;
            name = isRead ? Utf8.Read(claimedName) : "";
            role = claimedRole;
            return isRead;
        }
    }
}
