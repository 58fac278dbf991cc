using System;
using System.Linq;

namespace Coffer.Tests
{
    /// <summary>What a client knows reaches C# whole, and is a copy.</summary>
    internal static class ReadingTests
    {
        public static void TheCatalogIsReadWhole()
        {
            using var world = new World();
            Catalog catalog = world.Player.Catalog;
            Check.Equal(6, catalog.Items.Count);
            Check.Equal("Holz 木 🌲", catalog.FindItem("wood")!.Name);
            Check.Equal(null, catalog.FindItem("none"));
            Item sword = catalog.FindItem("sword")!;
            Check.Equal((40L, "Sword", "Sharp.", "sword.png", "weapon", "weapon", "Swing"),
                (sword.Id, sword.Name, sword.Description, sword.Icon, sword.Type, sword.Equip, sword.UseText));
            Check.Equal((2, 1, 3.0, Binds.OnEquip, "long", "wear", 100L), (sword.Width, sword.Height, sword.Weight,
                sword.Binds, sword.SlotTags.Single(), sword.StartingTags[0].Name, sword.StartingTags[0].Value));
            Item potion = catalog.FindItem("potion")!;
            Check.Equal((true, false, false, 10L), (potion.CanUse, potion.CanDiscard, potion.IsBound, potion.MaxStack));
            Check.Contains("25", potion.Data);
            Check.Equal(3, catalog.FindItem("pouch")!.BagSlots);
            Check.Equal((120L, 0L), (catalog.GetMaxTag("sword", "wear"), catalog.GetMaxTag("none", "wear")));
            Check.Equal((true, false, false), (catalog.CanCombine("wood", "plank"), catalog.CanCombine("wood", "gold"),
                catalog.CanCombine("none", "nor this")));

            Recipe pouch = catalog.Recipes.Single(recipe => recipe.Key == "pouch");
            Check.Lists("2 plank, 1 pouch, 1 sword", pouch.Inputs.Concat(pouch.Outputs).Concat(pouch.Tools));
            Check.Lists("bench", pouch.Flags);

            using CofferClient other = world.Server.CreateClient();
            Check.Equal(null, other.Catalog.GetText());
            Check.Equal(Reason.BadCatalog, other.Catalog.Offer("[]"));
            Check.Equal(Reason.Ok, other.Catalog.Offer(catalog.GetText()!));
        }

        public static void AnInventoryIsReadWhole()
        {
            using var world = new World();
            world.Give("gold", 40);
            world.Ok(world.Game.SetSlotAsync(World.Ann, "case", 0, "sword", 1));
            world.Ok(world.Player.SetBeltAsync(1, Slot.Main(0)));
            Inventory own = world.Player.Own!;
            Check.Equal(("ann", false, "default", 23.0, "laden"),
                (own.Name, own.IsChest, own.Layout, own.Weight, own.WeightTier));
            Check.Lists("40 gold, 1 sword", own.Totals);
            Check.Equal((40L, 0L), (own.CountOf("gold"), own.CountOf("wood")));
            Check.Equal((null, Slot.Main(0), Slot.Main(0)),
                (own.Belt[0], own.Belt[1], world.Player.GetPredictedBelt(1)));

            Container main = own.FindContainer("main")!;
            Check.Equal((Shape.Numbered, 10, 10, 20.0, 900.0),
                (main.Shape, main.Capacity, main.Stacks.Count, main.Weight, main.MaxWeight));
            Check.Equal(("weapon", null), (world.Player.GetCategory("sword"), world.Player.GetCategory("gold")));
            Container equipment = own.FindContainer("equipment")!;
            Check.Lists("head, weapon", equipment.SlotNames);
            Check.Equal((1, -1), (equipment.FindSlot("weapon"), equipment.FindSlot("tail")));
            Container grid = own.FindContainer("case")!;
            Check.Equal((Shape.Grid, 3, 0, 2), (grid.Shape, grid.GridWidth, grid.GetCorner(1), grid.GetCorner(2)));
            Check.Contains("\"sword\"", world.Player.Export());
            Check.Equal((null, null), (world.Player.Export(77), world.Player.GetInventory(77)));
        }

        public static void AClickShowsAtOnceWithItsOwnTraits()
        {
            using var world = new World();
            world.Give("sword", 1, new RequestOptions { Data = "1" });
            world.Give("sword", 1, new RequestOptions { Data = "2" });
            Check.Equal("1", world.Player.GetPredicted(Slot.Main(0)).Data);
            world.Player.ClickAsync(Slot.Main(1));
            world.Player.ClickAsync(Slot.Main(0));
            Check.Equal(("2", "1"),
                (world.Player.GetPredicted(Slot.Main(0)).Data, world.Player.GetPredicted(Slot.Cursor).Data));
            Check.Equal("1", world.Player.GetConfirmed(Slot.Main(0)).Data);
            Check.Equal((2, 2L, 6.0),
                (world.Player.Pending, world.Player.GetPredictedCount("sword"), world.Player.GetPredictedWeight()));
        }

        // The bag keeps its serial, so only forgetting its copy can show the change.
        public static void ABagsContentsAreNeverStale()
        {
            using var world = new World();
            var bag = new Slot(Slot.Own, "bags", 0);
            world.Ok(world.Game.SetSlotAsync(World.Ann, "bags", 0, "pouch", 1));
            world.Ok(world.Game.SetSlotAsync(World.Ann, "bags/back", 0, "gold", 5));
            Check.Lists("5 gold", world.Player.GetPredicted(bag).Contents);
            Check.Lists("5 gold", world.Player.GetConfirmed(bag).Contents);
            world.Player.DiscardSomeAsync(new Slot(Slot.Own, "bags/back", 0), 2);
            Check.Lists("3 gold", world.Player.GetPredicted(bag).Contents);
            world.Ok(world.Player.SyncAsync());
            Check.Lists("3 gold", world.Player.GetConfirmed(bag).Contents);
        }

        public static void WhatWasReadOutlivesPollsReloadsAndDispose()
        {
            using var world = new World();
            ClientEvent added = default;
            world.Player.ItemAdded += e => added = e;
            world.Give("sword", 1, new RequestOptions { Data = "{\"rune\": \"火\"}" });
            ItemStack stack = world.Player.GetPredicted(Slot.Main(0));
            Inventory own = world.Player.Own!;
            ClientEvent kept = added;
            ReadOnlyArray<Shop> shops = world.Player.Catalog.Shops;
            Answer inspection = world.Ok(world.Game.InspectAsync(World.Ann));

            world.Ok(world.Game.ClearAsync(Target.AllOf(World.Ann)));
            world.Reload(World.CatalogText.Replace("\"Sword\"", "\"Blade\""));
            world.Dispose();

            ItemStack[] copies = { stack, own.Containers[0].Stacks[0], inspection.Inspected!.Containers[0].Stacks[0] };
            foreach (ItemStack copy in copies)
            {
                Check.Equal(("Sword", "{\"rune\": \"火\"}", 100L), (copy.Item!.Name, copy.Data, copy.GetTag("wear")));
            }
            Check.Equal(("Sword", Slot.Main(0)), (kept.Item!.Name, kept.Slot));
            Check.Equal("Sword", shops[0].Sells[0].Item.Name);
        }

        // A copy that the client kept would be taken for whichever new item got the old one's address.
        public static void AReloadReplacesEveryCopyOfAnItem()
        {
            using var world = new World();
            world.Give("sword", 1);
            WeakReference potion = Check.Abandon(() => world.Player.Catalog.Items.Single(item => item.Key == "potion"));
            world.Reload(World.CatalogText.Replace("\"Sword\"", "\"Blade\""));
            Check.IsCollected(potion);
            Check.Equal("Blade", world.Player.GetPredicted(Slot.Main(0)).Item!.Name);
            Check.Equal("Blade", world.Player.Own!.Totals[0].Item!.Name);
            Check.Equal("Blade", world.Player.Catalog.FindItem("sword")!.Name);
        }

        public static void LeavingClosesChestsAtOnce()
        {
            using var world = new World();
            world.Ok(world.Game.CreateChestAsync("box", null, 3, isPublic: true));
            long box = world.Ok(world.Player.OpenAsync("box")).Value;
            Check.Equal((box, box, true), (world.Player.OpenChests.Single(),
                world.Player.FindChest("box"), world.Player.GetInventory(box)!.IsChest));
            world.Player.Disconnect();
            Check.Equal((0, null, null),
                (world.Player.OpenChests.Count, world.Player.FindChest("box"), world.Player.GetInventory(box)));
        }
    }
}
