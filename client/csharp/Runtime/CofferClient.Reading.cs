#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    // What the client knows, without asking the server. Items are named by their keys.
    public sealed unsafe partial class CofferClient
    {
        /// <summary>The player's confirmed inventory; null before the first snapshot, and for the game.</summary>
        public Inventory? Own => GetInventory(Slot.Own);

        /// <summary>
        /// The world clock, by which things spoil and crafts finish, as of the last poll. It is 0 before the
        /// first login.
        /// </summary>
        public long ClockMilliseconds
        {
            get
            {
                using Call call = Enter();
                return Native.coffer_clock_ms(call.Client);
            }
        }

        /// <summary>The handles of the open chests, oldest first.</summary>
        public ReadOnlyArray<long> OpenChests
        {
            get
            {
                using Call call = Enter();
                return _mirror.GetOpened(call);
            }
        }

        /// <summary>The handles of what the game shows this player, oldest first.</summary>
        public ReadOnlyArray<long> ShownInventories
        {
            get
            {
                using Call call = Enter();
                return _mirror.GetShown(call);
            }
        }

        /// <summary>Null outside a trade.</summary>
        public Trade? Trade
        {
            get
            {
                using Call call = Enter();
                return _mirror.GetTrade(call);
            }
        }

        /// <summary>
        /// The one to draw: what the server last said, with this client's unanswered requests played
        /// over it. A slot that does not exist is empty.
        /// </summary>
        public ItemStack GetPredicted(Slot slot)
        {
            using Call call = Enter();
            return _mirror.GetPredicted(call, slot);
        }

        /// <summary>The one to decide by: what the server last said is there.</summary>
        public ItemStack GetConfirmed(Slot slot)
        {
            using Call call = Enter();
            return _mirror.GetConfirmed(call, slot);
        }

        /// <summary>In all that is carried.</summary>
        public long GetPredictedCount(string item, long inventory = Slot.Own)
        {
            using Call call = Enter();
            return Native.coffer_predicted_count(call.Client, inventory, Catalog.Find(call, item));
        }

        /// <summary>Of all that is carried.</summary>
        public double GetPredictedWeight(long inventory = Slot.Own)
        {
            using Call call = Enter();
            return Native.coffer_predicted_weight(call.Client, inventory);
        }

        /// <summary>The slot that a belt slot points at.</summary>
        public Slot? GetPredictedBelt(int beltSlot)
        {
            using Call call = Enter();
            return _copier.CopyOrNull(Native.coffer_predicted_belt(call.Client, beltSlot));
        }

        /// <summary>The slot that the hand points at.</summary>
        public Slot? GetPredictedHand()
        {
            using Call call = Enter();
            return _copier.CopyOrNull(Native.coffer_predicted_hand(call.Client));
        }

        /// <summary>The confirmed state of what is open, shown or followed under that handle.</summary>
        public Inventory? GetInventory(long handle)
        {
            using Call call = Enter();
            return _mirror.GetInventory(call, handle);
        }

        /// <summary>Null unless the game follows it, and its first snapshot has come.</summary>
        public Inventory? GetFollowed(Owner owner)
        {
            using Call call = Enter();
            return _mirror.GetFollowed(call, owner);
        }

        /// <summary>The chest's handle; null unless it is open.</summary>
        public long? FindChest(string name)
        {
            using Call call = Enter();
            long handle = Native.coffer_find_chest(call.Client, call.Pass(name));
            return handle < 0 ? null : handle;
        }

        /// <summary>What the player may do in a container of a chest; nothing unless that is open.</summary>
        public Permit GetPermit(long chest, string? container = null)
        {
            using Call call = Enter();
            return new Permit(Native.coffer_permit(call.Client, chest, call.Pass(container)));
        }

        /// <summary>An inventory as JSON, for <see cref="ImportAsync"/>; null if the handle names none.</summary>
        public string? Export(long inventory = Slot.Own)
        {
            using Call call = Enter();
            return Utf8.ReadOrNull(Native.coffer_export(call.Client, Native.coffer_inventory(call.Client, inventory)));
        }

        /// <summary>The first of the container's categories that the item is of.</summary>
        public string? GetCategory(string item, string? container = null, long inventory = Slot.Own)
        {
            using Call call = Enter();
            IntPtr found =
                Native.coffer_find_container(Native.coffer_inventory(call.Client, inventory), call.Pass(container));
            return _copier.CopyName(Native.coffer_category(found, Catalog.Find(call, item)));
        }

        /// <summary>How many times storage holds a recipe's inputs, or 0 without its flags and tools.</summary>
        public long GetCraftable(string recipe)
        {
            using Call call = Enter();
            return Native.coffer_craftable(call.Client, call.Pass(recipe));
        }

        /// <summary>Whether the game has allowed this player the flag.</summary>
        public bool HasFlag(string flag)
        {
            using Call call = Enter();
            return Native.coffer_has_flag(call.Client, call.Pass(flag));
        }

        /// <summary>Whether the game has allowed this player the shop.</summary>
        public bool IsAtShop(string shop)
        {
            using Call call = Enter();
            return Native.coffer_is_at_shop(call.Client, call.Pass(shop));
        }

        /// <summary>
        /// What the shop pays for one unit of the slot's predicted stack, which is less if it is worn. It
        /// may be nothing, so <see cref="Shop.Buys"/> says whether the shop buys the item at all.
        /// </summary>
        /// <remarks>Each call makes a new list.</remarks>
        public ReadOnlyArray<Amount> GetSalePrice(string shop, Slot slot)
        {
            using Call call = Enter();
            CofferStack stack = Native.coffer_predicted(call.Client, call.Pass(slot));
            CofferAmount* price = stackalloc CofferAmount[Native.COFFER_PRICE_MAX];
            return Shop.CopyPrice(
                price, Native.coffer_sale_price(call.Client, call.Pass(shop), stack, price, Native.COFFER_PRICE_MAX));
        }
    }
}
