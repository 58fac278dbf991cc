#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>A shop, as one catalog had it.</summary>
    public sealed unsafe class Shop
    {
        internal Shop(byte* key, ClientHandle client, Copier copier)
        {
            Key = Utf8.Read(key);
            Sells = CopyOffers(key, ShopSide.Sells, client, copier);
            Buys = CopyOffers(key, ShopSide.Buys, client, copier);
        }

        public string Key { get; }
        public ReadOnlyArray<Offer> Sells { get; }

        /// <summary>It pays less for a worn stack: see <see cref="CofferClient.GetSalePrice"/>.</summary>
        public ReadOnlyArray<Offer> Buys { get; }

        internal static ReadOnlyArray<Amount> CopyPrice(CofferAmount* price, nuint length) =>
            ReadOnlyArray<Amount>.Of(Math.Min((long)length, Native.COFFER_PRICE_MAX),
                i => new Amount(Utf8.Read(price[i].item), price[i].count));

        private static ReadOnlyArray<Offer> CopyOffers(byte* shop, ShopSide side, ClientHandle client, Copier copier) =>
            ReadOnlyArray<Offer>.While(i => Native.coffer_shop_item(client, shop, side, i) != IntPtr.Zero, i =>
            {
                IntPtr item = Native.coffer_shop_item(client, shop, side, i);
                CofferAmount* price = stackalloc CofferAmount[Native.COFFER_PRICE_MAX];
                nuint length = Native.coffer_price(
                    client, shop, side, Native.coffer_item_key(item), price, Native.COFFER_PRICE_MAX);
                return new Offer(copier.CopyItem(item)!, CopyPrice(price, length));
            });
    }

    /// <summary>An item that a shop sells or buys.</summary>
    public sealed class Offer
    {
        internal Offer(Item item, ReadOnlyArray<Amount> price) => (Item, Price) = (item, price);

        public Item Item { get; }

        /// <summary>Of one unit. Name it in the request, so that the player pays what they saw.</summary>
        public ReadOnlyArray<Amount> Price { get; }
    }
}
