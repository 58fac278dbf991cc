using System;
using System.Collections.Generic;
using System.Linq;

namespace Coffer.Tests
{
    /// <summary>Each kind of argument, option and answer.</summary>
    internal static class RequestTests
    {
        private static readonly Owner Ann = World.Ann;

        public static void ARefusalIsAnAnswer()
        {
            using var world = new World();
            Check.Equal(Reason.NotEnough, world.Await(world.Player.CraftAsync("planks", 1)).Reason);
            Check.Equal(Reason.UnknownRecipe, world.Await(world.Player.CraftAsync(null!, 1)).Reason);
            Check.Contains("out_of_range: count", world.Await(world.Game.AddAsync(Ann, "gold", -1)).ToString());
            Check.Equal("there is not enough room", Reason.NoRoom.GetText());
        }

        public static void BadTextThrowsAndLeavesNoOptionBehind()
        {
            using var world = new World();
            foreach (string text in new[] { "gold\0", "\ud800" })
            {
                Check.Throws<ArgumentException>(() =>
                    world.Game.AddAsync(Ann, text, 1, new RequestOptions { IsDryRun = true }));
                Check.Throws<ArgumentException>(() => world.Game.AddAsync(Ann, "gold", 1,
                    new RequestOptions { Guards = new[] { new Guard(Slot.Own, 999) }, Why = text }));
                Check.Throws<ArgumentException>(() => world.Game.SendBatchAsync(
                    new Batch().Add(Ann, "wood", 1).Add(Ann, text, 1), new RequestOptions { IsDryRun = true }));
                world.Give("gold", 1);
            }
            Check.Throws<ArgumentNullException>(() => world.Player.DragAsync(null!, false));
            Check.Lists("2 gold", world.Player.Own!.Totals);
        }

        public static void OptionsReachTheServer()
        {
            using var world = new World();
            world.Give("gold", 1, new RequestOptions { IsDryRun = true });
            var once = new RequestOptions { Key = "reward" };
            Check.Equal((false, true),
                (world.Give("gold", 2, once).IsRepeated, world.Give("gold", 2, once).IsRepeated));
            Check.Lists("2 gold", world.Player.Own!.Totals);

            Answer added = world.Give("sword", 1, new RequestOptions { Tags = new[] { new Tag("wear", 7) } });
            Check.Equal((Slot.Main(1), 7L), (added.Slot, world.Player.GetConfirmed(Slot.Main(1)).GetTag("wear")));
            var stale = new RequestOptions { Guards = new[] { new Guard(Slot.Own, world.Player.Own!.Revision - 1) } };
            Check.Equal(Reason.StaleRevision, world.Await(world.Player.ClickAsync(Slot.Main(0), stale)).Reason);

            world.Give("wood", 1);
            world.Ok(world.Game.BindAsync(Target.BySerial(Ann, added.Value), null));
            var keeping = new RequestOptions { KeepsBound = true, Keep = new List<string> { "money" } };
            world.Ok(world.Game.ClearAsync(Target.ByContainer(Ann, "main"), keeping));
            Check.Lists("2 gold, 1 sword", world.Player.Own!.Totals);
            Check.Equal("ann", world.Player.GetConfirmed(Slot.Main(1)).BoundTo);

            Check.Equal(Reason.SimilarName, world.Await(world.Game.AddAsync(Owner.Player("ANN"), "gold", 1)).Reason);
            var similar = new RequestOptions { AllowsSimilarName = true };
            Check.Equal("ANN", world.Ok(world.Game.AddAsync(Owner.Player("ANN"), "gold", 1, similar)).Player);

            world.Ok(world.Game.AllowFlagAsync("bench", "ann", 0, new RequestOptions { EndsWithSession = true }));
            Entry right = world.Ok(world.Game.ListRightsAsync(Ann, null)).Entries.Single();
            Check.Equal((true, false, true), (right.EndsWithSession, right.IsPublic, world.Player.HasFlag("bench")));
        }

        public static void ABatchIsAllOrNothing()
        {
            using var world = new World();
            Batch purchase = new Batch().Add(Ann, "sword", 1).Remove(Ann, "gold", 30);
            Answer refusal = world.Await(world.Game.SendBatchAsync(purchase));
            Check.Equal((Reason.NotEnough, 2L), (refusal.Reason, refusal.Value));
            world.Give("gold", 31);
            Check.Equal(2, world.Ok(world.Game.SendBatchAsync(purchase)).Entries.Count);
            Check.Lists("1 gold, 1 sword", world.Player.Own!.Totals);
        }

        public static void ABatchKeepsEachStepsOptionsAsTheyWere()
        {
            using var world = new World();
            var tags = new[] { new Tag("wear", 7) };
            var options = new RequestOptions { Tags = tags };
            Batch batch = new Batch().Add(Ann, "sword", 1, options);
            tags[0] = new Tag("wear", 8);
            batch.Add(Ann, "sword", 1, options);
            options.Tags = new[] { new Tag("wear", 9) };
            world.Ok(world.Game.SendBatchAsync(batch.Add(Ann, "sword", 1, options)));
            Check.Lists("7, 8, 9",
                Enumerable.Range(0, 3).Select(i => world.Player.GetConfirmed(Slot.Main(i)).GetTag("wear")));
        }

        public static void TheGameHearsOfUsesCraftsAndNotes()
        {
            using var world = new World();
            var heard = new List<ClientEvent>();
            world.Game.Used += heard.Add;
            world.Game.Noted += heard.Add;
            world.Game.Crafted += heard.Add;
            world.Ok(world.Game.ListenAsync("world"));
            world.Give("potion", 1, new RequestOptions { Note = new byte[] { 1, 0, 255 } });
            world.Ok(world.Player.UseAtAsync(Slot.Main(0), new byte[] { 0, 7 }));
            world.Give("wood", 2);
            Check.Equal(2, world.Player.GetCraftable("planks"));
            world.Ok(world.Player.CraftMaxAsync("planks"));
            world.PollUntil(() => heard.Count == 3);
            Check.Lists("1, 0, 255, 0, 7", heard.SelectMany(e => e.Bytes.ToArray()));
            Check.Equal(("ann", "1 potion", true), (heard[1].Player, heard[1].Stack.ToString(), heard[1].IsSaved));
            Check.Equal(("planks", 2L), (heard[2].Text, heard[2].Count));
            world.Ok(world.Game.ConfirmAsync("world", heard[2].Value));
        }

        public static void AShopTakesThePriceThatWasSeen()
        {
            using var world = new World();
            world.Give("gold", 30);
            world.Ok(world.Game.AllowShopAsync("smith", "ann", 0));
            Check.That(world.Player.IsAtShop("smith"), "ann is at the shop");
            Offer offer = world.Player.Catalog.Shops.Single().Sells.Single();
            Check.Equal(Reason.PriceChanged,
                world.Await(world.Player.BuyAsync("smith", "sword", 1, new[] { new Amount("gold", 1) })).Reason);
            world.Ok(world.Player.BuyAsync("smith", offer.Item.Key, 1, offer.Price));
            world.Ok(world.Game.SetTagAsync(Target.BySlot(Ann, null, 0), "wear", 60));
            ReadOnlyArray<Amount> price = world.Player.GetSalePrice("smith", Slot.Main(0));
            Check.That(price.Single().Count is > 0 and < 10, "a worn sword fetches less");
            world.Ok(world.Player.SellAsync("smith", Slot.Main(0), "sword", 1, price));
            Check.Equal(price[0].Count, world.Player.Own!.CountOf("gold"));
        }

        public static void MailAndTradesCarryStacks()
        {
            using var world = new World();
            world.Ok(world.Game.MailNewAsync("ann", "für dich", "gold", 9));
            Letter letter = world.Ok(world.Player.ListLettersAsync(null)).Letters.Single();
            Check.Equal((null, "für dich", "9 gold"), (letter.Sender, letter.Text, letter.Stacks[0].ToString()));
            world.Ok(world.Player.ClaimAsync(letter.Number));
            world.Ok(world.Player.ClickAsync(Slot.Main(0)));
            world.Ok(world.Player.DragAsync(new[] { Slot.Main(2), Slot.Main(3), Slot.Main(4) }, oneEach: false));

            CofferClient bob = world.Join("bob");
            world.Ok(bob.AskTradeAsync("ann"));
            world.Ok(world.Player.AskTradeAsync("bob"));
            world.Ok(world.Player.OfferTradeAsync(Slot.Main(3), 2));
            Trade trade = world.Player.Trade!;
            Check.Equal(("bob", "2 gold", Slot.Main(3)),
                (trade.Partner, trade.OwnOffers.Single().ToString(), trade.OwnOfferSlots.Single()));
        }

        public static void TheLedgerIsSearchedAndUndone()
        {
            using var world = new World();
            CofferClient support = world.Join("sue", Role.Support);
            world.Ok(support.AddAsync(Ann, "sword", 1, new RequestOptions { Why = "lost in a crash" }));
            var wordy = new RequestOptions { Why = new string('x', 1000) }; // so that they fill several pages
            world.Ok(Enumerable.Range(0, 300).Select(_ => world.Game.AddAsync(Ann, "gold", 1, wordy)).ToList()[^1]);

            var search = new Search { Owner = Ann };
            var records = new List<LedgerRecord>();
            int pages = 0;
            for (bool hasMore = true; hasMore; pages++)
            {
                Answer page = world.Ok(world.Game.HistoryAsync(search));
                records.AddRange(page.Records.Where(record => record.Moves.Count > 0));
                hasMore = page.MoveOn(ref search);
            }
            Check.Equal((301, true), (records.Count, pages > 1));
            Check.Equal(("sue", true, "lost in a crash"), (records[0].By, records[0].IsBySupport, records[0].Why));
            LedgerMove move = records[0].Moves.Single();
            Check.Equal((null, Ann, "sword", 100L), (move.From, move.To, move.Item, move.Units.GetTag("wear")));
            world.Ok(world.Game.UndoAsync(new[] { records[0].Id }));
            Check.Equal(0, world.Player.Own!.CountOf("sword"));
            Check.Equal(300, world.Ok(world.Game.ListFlowsAsync("gold", null)).Flows.Single().Made);
        }

        public static void AnInspectedInventoryCanBeImported()
        {
            using var world = new World();
            world.Give("sword", 1, new RequestOptions { Data = "\"🔥\"" });
            Owner bob = Owner.Player("bob");
            world.Ok(world.Game.ImportAsync(bob, world.Ok(world.Game.InspectAsync(Ann)).InspectedJson!));
            world.Ok(world.Game.FollowAsync(bob));
            Check.Equal("\"🔥\"", world.Game.GetFollowed(bob)!.Containers[0].Stacks[0].Data);
        }

        public static void TicketsAreMadeAndRead()
        {
            string ticket = Tickets.Make("secret", "änn", Role.Viewer, DateTimeOffset.UtcNow.AddHours(1));
            Check.Equal((true, "änn", Role.Viewer),
                (Tickets.TryRead(ticket, out string name, out Role role), name, role));
            Check.Equal((false, null), (Tickets.TryRead("nonsense", out _, out _), Tickets.FindFault(ticket)));
            Check.Throws<CofferException>(() => Tickets.Make("secret", "", Role.Player, DateTimeOffset.UtcNow));
        }
    }
}
