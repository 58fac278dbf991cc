#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>What a right lets a player do in a chest. Each of the others includes <see cref="View"/>.</summary>
    [Flags]
    public enum Verbs
    {
        None = 0,
        View = Native.COFFER_MAY_VIEW,
        Deposit = Native.COFFER_MAY_DEPOSIT,
        Withdraw = Native.COFFER_MAY_WITHDRAW,

        /// <summary>To move, sort and turn stacks within one container.</summary>
        Arrange = Native.COFFER_MAY_ARRANGE,
        Discard = Native.COFFER_MAY_DISCARD,
        All = Native.COFFER_MAY_ALL,
    }
}
