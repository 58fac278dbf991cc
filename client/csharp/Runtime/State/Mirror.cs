#nullable enable
using System;
using System.Collections.Generic;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// Keeps each copy of the client's state until that may have changed, so that reading it again
    /// makes no garbage. They are not found by address, since each snapshot moves the originals.
    /// </summary>
    internal sealed unsafe class Mirror
    {
        private readonly Copier _copier;
        private readonly Dictionary<Slot, ItemStack> _confirmed = new();
        private readonly Dictionary<Slot, ItemStack> _predicted = new();
        private readonly Dictionary<long, Inventory> _inventories = new();
        private readonly Dictionary<Owner, Inventory> _followed = new();
        private ReadOnlyArray<long>? _opened;
        private ReadOnlyArray<long>? _shown;
        private Trade? _trade;

        public Mirror(Copier copier) => _copier = copier;

        public void ForgetPredicted() => _predicted.Clear();

        public void Forget()
        {
            _confirmed.Clear();
            _predicted.Clear();
            _inventories.Clear();
            _followed.Clear();
            (_opened, _shown, _trade) = (null, null, null);
        }

        public ItemStack GetConfirmed(Call call, Slot slot) =>
            Recall(_confirmed, slot, Native.coffer_confirmed(call.Client, call.Pass(slot)));

        public ItemStack GetPredicted(Call call, Slot slot) =>
            Recall(_predicted, slot, Native.coffer_predicted(call.Client, call.Pass(slot)));

        public Inventory? GetInventory(Call call, long handle) =>
            Recall(_inventories, handle, Native.coffer_inventory(call.Client, handle));

        public Inventory? GetFollowed(Call call, Owner owner) =>
            Recall(_followed, owner, Native.coffer_followed(call.Client, call.Pass(owner)));

        public ReadOnlyArray<long> GetOpened(Call call) => _opened ??= CopyHandles(call, Native.coffer_opened);

        public ReadOnlyArray<long> GetShown(Call call) => _shown ??= CopyHandles(call, Native.coffer_shown);

        public Trade? GetTrade(Call call)
        {
            CofferTrade* trade = Native.coffer_trade(call.Client);
            return trade == null ? null : _trade ??= new Trade(trade, call.Client, _copier);
        }

        private static ReadOnlyArray<long> CopyHandles(Call call, Func<ClientHandle, nuint, long> at) =>
            ReadOnlyArray<long>.While(i => at(call.Client, i) >= 0, i => at(call.Client, i));

        // Only a stack with traits costs anything to copy.
        private ItemStack Recall(Dictionary<Slot, ItemStack> copies, Slot slot, CofferStack stack)
        {
            if (stack.traits == IntPtr.Zero)
            {
                return _copier.Copy(stack);
            }
            bool isKnown = copies.TryGetValue(slot, out ItemStack known) && known.Serial == stack.serial;
            return copies[slot] = _copier.Copy(stack, isKnown ? known.Traits : null);
        }

        private Inventory? Recall<TKey>(Dictionary<TKey, Inventory> copies, TKey key, IntPtr inventory)
        {
            if (inventory == IntPtr.Zero)
            {
                return null;
            }
            if (!copies.TryGetValue(key, out Inventory? copy) ||
                copy.Revision != Native.coffer_inventory_revision(inventory))
            {
                copy = copies[key] = new Inventory(inventory, _copier);
            }
            return copy;
        }
    }
}
