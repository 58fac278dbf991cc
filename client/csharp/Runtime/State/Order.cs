#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>Timed crafts of one recipe, in a player's queue or in a furnace.</summary>
    public sealed unsafe class Order
    {
        private Order(CofferOrder order)
        {
            Number = order.number;
            Recipe = Utf8.Read(order.recipe);
            Times = order.times;
            BeginsMilliseconds = order.begins_ms;
            EndsMilliseconds = order.ends_ms;
            IsWaiting = order.is_waiting != 0;
        }

        /// <summary>For <see cref="CofferClient.CancelOrderAsync"/>. It is 0 in a furnace.</summary>
        public long Number { get; }

        /// <summary>Its key.</summary>
        public string Recipe { get; }

        /// <summary>The crafts that are left; 0 once it is cancelled.</summary>
        public long Times { get; }

        /// <summary>Of its next craft, on the world clock.</summary>
        public long BeginsMilliseconds { get; }
        public long EndsMilliseconds { get; }

        /// <summary>For room for its outputs or, if it is cancelled, for its inputs.</summary>
        public bool IsWaiting { get; }

        /// <summary>Of its next craft, from 0 to 1, at that <see cref="CofferClient.ClockMilliseconds"/>.</summary>
        public double GetProgress(long clockMilliseconds) => EndsMilliseconds <= BeginsMilliseconds ? 0 : Math.Clamp(
            (double)(clockMilliseconds - BeginsMilliseconds) / (EndsMilliseconds - BeginsMilliseconds), 0, 1);

        internal static ReadOnlyArray<Order> CopyAll(IntPtr inventory) => ReadOnlyArray<Order>.While(
            i => Native.coffer_order(inventory, i).recipe != null, i => new Order(Native.coffer_order(inventory, i)));
    }
}
