#nullable enable
using System;

namespace Coffer
{
    /// <summary>Which records of the ledger to find. With nothing set, it finds all.</summary>
    public struct Search
    {
        public DateTimeOffset? Since { get; set; }
        public DateTimeOffset? Until { get; set; }

        /// <summary>The name of whoever asked.</summary>
        public string? By { get; set; }
        public Owner? Owner { get; set; }

        /// <summary>Its key.</summary>
        public string? Item { get; set; }

        /// <summary>A record's number. <see cref="Answer.MoveOn"/> sets it.</summary>
        public long After { get; set; }
    }
}
