#nullable enable
using System;

namespace Coffer
{
    /// <summary>A call that asks no server has failed. A refused request is an <see cref="Answer"/> instead.</summary>
    public sealed class CofferException : Exception
    {
        public CofferException(string message) : base(message)
        {
        }

        internal static void ThrowUnlessOk(Reason reason, string attempt)
        {
            if (reason != Reason.Ok)
            {
                throw new CofferException($"Cannot {attempt}: {reason.GetText()}.");
            }
        }
    }
}
