#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>Ways to spend less bandwidth.</summary>
    [Flags]
    public enum Updates
    {
        None = 0,

        /// <summary>Requests that are in flight together share one snapshot, and so its events and cue.</summary>
        Merged = Native.COFFER_MERGED,

        /// <summary>The server sends only the slots that changed, which the game does not notice.</summary>
        ChangesOnly = Native.COFFER_CHANGES_ONLY,
    }
}
