#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// The catalog that a client has in use, which comes from the server. It is empty until the first
    /// <see cref="CofferClient.CatalogChanged"/>. Items are named by their keys.
    /// </summary>
    public sealed unsafe class Catalog
    {
        private readonly CofferClient _client;
        private readonly Copier _copier;
        private ReadOnlyArray<Item>? _items;
        private ReadOnlyArray<Recipe>? _recipes;
        private ReadOnlyArray<Shop>? _shops;

        internal Catalog(CofferClient client, Copier copier) => (_client, _copier) = (client, copier);

        public ReadOnlyArray<Item> Items
        {
            get
            {
                using Call call = _client.Enter();
                return _items ??= CopyItems(call.Client);
            }
        }

        public ReadOnlyArray<Recipe> Recipes
        {
            get
            {
                using Call call = _client.Enter();
                return _recipes ??= CopyRecipes(call.Client);
            }
        }

        public ReadOnlyArray<Shop> Shops
        {
            get
            {
                using Call call = _client.Enter();
                return _shops ??= CopyShops(call.Client);
            }
        }

        /// <summary>It also finds the placeholders that this client has seen.</summary>
        public Item? FindItem(string key)
        {
            using Call call = _client.Enter();
            return _copier.CopyItem(Find(call, key));
        }

        /// <summary>The most that the tag can be; 0 if the item does not cap it.</summary>
        public long GetMaxTag(string item, string tag)
        {
            using Call call = _client.Enter();
            return Native.coffer_item_max_tag(Find(call, item), call.Pass(tag));
        }

        /// <summary>Whether there is a combine for the two items, in either order.</summary>
        public bool CanCombine(string one, string other)
        {
            using Call call = _client.Enter();
            return Native.coffer_can_combine(call.Client, Find(call, one), Find(call, other));
        }

        /// <summary>The catalog as JSON, for <see cref="Offer"/>; null if there is none yet.</summary>
        public string? GetText()
        {
            using Call call = _client.Enter();
            return Utf8.ReadOrNull(Native.coffer_catalog_text(call.Client));
        }

        /// <summary>Call it before connecting, to be spared the download while the server's is the same.</summary>
        public Reason Offer(string text)
        {
            using Call call = _client.Enter();
            return Native.coffer_offer_catalog(call.Client, call.Pass(text));
        }

        internal static IntPtr Find(Call call, string item) => Native.coffer_find_item(call.Client, call.Pass(item));

        internal void Forget()
        {
            (_items, _recipes, _shops) = (null, null, null);
            _copier.ForgetCatalog();
        }

        private ReadOnlyArray<Item> CopyItems(ClientHandle client) => ReadOnlyArray<Item>.While(
            i => Native.coffer_item(client, i) != IntPtr.Zero, i => _copier.CopyItem(Native.coffer_item(client, i))!);

        private ReadOnlyArray<Recipe> CopyRecipes(ClientHandle client) => ReadOnlyArray<Recipe>.While(
            i => Native.coffer_recipe(client, i) != null,
            i => new Recipe(Native.coffer_recipe(client, i), client, _copier));

        private ReadOnlyArray<Shop> CopyShops(ClientHandle client) => ReadOnlyArray<Shop>.While(
            i => Native.coffer_shop(client, i) != null, i => new Shop(Native.coffer_shop(client, i), client, _copier));
    }
}
