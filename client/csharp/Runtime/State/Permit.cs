#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>What the player might do in one container of an open chest, when it was read.</summary>
    public readonly struct Permit
    {
        internal Permit(CofferPermit permit)
        {
            Verbs = (Verbs)permit.verbs & Verbs.All;
            Quota = permit.quota;
            PeriodSeconds = permit.period;
            Left = permit.left;
            UntilMilliseconds = permit.until_ms;
        }

        /// <summary>None for a container that the player is not sent, and that looks empty.</summary>
        public Verbs Verbs { get; }

        /// <summary>The units that may be withdrawn in each period; 0 for no limit.</summary>
        public long Quota { get; }
        public long PeriodSeconds { get; }

        /// <summary>Of the quota, as confirmed.</summary>
        public long Left { get; }

        /// <summary>When the whole quota is left again, on the world clock; 0 if nothing is counted.</summary>
        public long UntilMilliseconds { get; }

        /// <summary>Whether it has all of those. Unlike <c>HasFlag</c> on Mono, it makes no garbage.</summary>
        public bool Allows(Verbs verbs) => (Verbs & verbs) == verbs;
    }
}
