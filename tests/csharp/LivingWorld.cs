using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>What goes by the world clock, loot and a guild's chest, on a cofferd with --test-clock.</summary>
    internal sealed class LivingWorld : IDisposable
    {
        private static readonly Owner Bank = Owner.Chest("bank");

        private readonly CofferClient _game = new();
        private readonly CofferClient _ann = new();
        private readonly CofferClient _bob = new();

        public static void Play()
        {
            using var world = new LivingWorld();
            world.Join(world._game, "game", Role.Game);
            world.Join(world._ann, "ann", Role.Player);
            world.Join(world._bob, "bob", Role.Player);
            world.TheGameHearsOfLootAndDeals();
            world.StocksAndLettersHaveTheirTimes();
            world.OrdersShowTheirProgress();
            world.FoodAges();
            world.APermitHasVerbsAndAQuota();
            world.DrawingBarsMakesNoGarbage();
            Console.WriteLine("ok LivingWorld");
        }

        public void Dispose()
        {
            _game.Dispose();
            _ann.Dispose();
            _bob.Dispose();
        }

        // The catalog's times are so long that the seconds which the test takes do not show in this.
        private static int Percent(double share) => (int)Math.Round(share * 100);

        private void TheGameHearsOfLootAndDeals()
        {
            var heard = new List<ClientEvent>();
            _game.Rolled += heard.Add;
            _game.Bought += heard.Add;
            _game.Sold += heard.Add;
            _game.Traded += heard.Add;
            Ok(_game.ListenAsync("world"));
            Check.Equal(new Amount("gold", 3), Ok(_game.RollAsync("wolf", World.Ann)).Rolled.Single());
            Ok(_game.AddAsync(World.Ann, "carcass", 1));
            Ok(_ann.UseAsync(Slot.Main(1)));
            Ok(_game.AllowShopAsync("smith", "ann"));
            Ok(_ann.BuyAsync("smith", "ore", 1, new[] { new Amount("gold", 2) }));
            Ok(_ann.SellAsync("smith", Slot.Main(1), "ore", 1, new[] { new Amount("gold", 1) }));
            Ok(_ann.AskTradeAsync("bob"));
            Ok(_bob.AskTradeAsync("ann"));
            PollUntil(() => _ann.Trade != null);
            Ok(_ann.OfferTradeAsync(Slot.Main(0), 1));
            Ok(_ann.AcceptTradeAsync(_ann.Trade!.Revision));
            Ok(_bob.AcceptTradeAsync(_ann.Trade!.Revision));
            PollUntil(() => heard.Count == 4);
            Check.Equal(("wolf", new Amount("gold", 3)), (heard[0].Text, heard[0].Rolled.Single()));
            Check.Lists("(smith, gold, 2, False), (smith, gold, 1, False), (ann, gold, 1, True)",
                heard.Skip(1).Select(e => (e.Text, e.Entries[0].Name, e.Entries[0].Value, e.Entries[0].IsReceived)));
        }

        private void StocksAndLettersHaveTheirTimes()
        {
            Ok(_game.AllowFlagAsync("mail", "ann"));
            Ok(_ann.MailAsync("bob", "hi", Slot.Main(0)));
            Check.Equal(100, Percent(Ok(_bob.ListLettersAsync()).Letters[0].Seconds / 10000.0));
            Advance(100_000);
            Check.That(Ok(_ann.ListLettersAsync()).Letters[0].IsReturned, "the letter has returned");
            Check.Equal((10, 90), (Percent(_ann.ClockMilliseconds / 1e9),
                Percent(Ok(_ann.ListStocksAsync("smith", ShopSide.Sells)).Entries[0].Seconds / 1e6)));
        }

        private void OrdersShowTheirProgress()
        {
            Recipe smelt = _ann.Catalog.Recipes.Single(recipe => recipe.Key == "smelt");
            Check.Equal(("Smelt ore", "{\"xp\":2}", 10000L, new KindAmount("fuel", 1), new KindAmount("grip", 1)),
                (smelt.Name, smelt.Data, smelt.Seconds, smelt.AnyInputs.Single(), smelt.AnyTools.Single()));
            Ok(_game.SendBatchAsync(
                new Batch().Add(World.Ann, "ore", 3).Add(World.Ann, "coal", 3).Add(World.Ann, "tongs", 1)));
            Ok(_ann.CraftAsync("smelt", 3));
            Advance(12_500);
            Inventory own = _ann.Own!;
            Order order = own.Orders.Single();
            Check.Equal(("smelt", 2L, false, 25),
                (order.Recipe, order.Times, order.IsWaiting, Percent(order.GetProgress(_ann.ClockMilliseconds))));
            Check.Equal((0.0, 1.0), (order.GetProgress(0), order.GetProgress(order.EndsMilliseconds + 1)));
            Check.Lists("main, bags, cursor", own.Containers.Select(container => container.Key));
            Check.Lists("2 ore, 2 coal", own.Held.SelectMany(container => container.Stacks));
            Check.Equal((0L, 2L), (own.CountOf("ore"), Ok(_ann.CancelOrderAsync(order.Number)).Value));
            PollUntil(() => _ann.Own!.Orders.Count == 0 && _ann.Own.CountOf("ore") == 2);
        }

        // Such stacks have no serial to tell them apart, so a copy that was kept would show the old age.
        private void FoodAges()
        {
            Ok(_game.EnsureChestAsync("bank", "larder", 0, isPublic: true));
            Ok(_game.SetSlotAsync(Bank, "main", 0, "meat", 5));
            Ok(_game.SetSlotAsync(World.Ann, "main", 7, "meat", 2));
            Advance(20_000);
            long bank = Ok(_ann.OpenAsync("bank")).Value;
            var freezer = new Slot(bank, "freezer", 0);
            Ok(_ann.MoveSomeAsync(Slot.Main(7), freezer, 1));
            Advance(20_000);
            Slot[] slots = { Slot.Main(7), new(bank, "main", 0), freezer, Slot.Main(0) };
            Check.Lists("60, 90, 80, 100", slots.Select(Freshness));
            Check.Equal(null, _ann.GetPredicted(freezer).SpoilsAtMilliseconds);
            Task<Answer> merge = _ann.MoveAsync(freezer, Slot.Main(7));
            Check.Equal(70, Freshness(Slot.Main(7)));
            Ok(merge);
        }

        private void APermitHasVerbsAndAQuota()
        {
            long bank = _ann.OpenChests.Single();
            Check.Equal(Verbs.All, _ann.GetPermit(bank).Verbs);
            Ok(_game.AllowGroupAsync("bank", "recruits", Verbs.View | Verbs.Withdraw, "main", quota: 2, period: 10000));
            Ok(_game.JoinGroupAsync("recruits", "ann"));
            Ok(_game.SetPublicAsync("bank", false));
            Entry right = Ok(_game.ListGroupRightsAsync("bank")).Entries.Single();
            Check.Equal((Verbs.View | Verbs.Withdraw, "main", 2L, 10000L),
                (right.Verbs!.Value, right.Container, right.Quota, right.PeriodSeconds));

            string? changed = null;
            Ok(_ann.SyncAsync());
            _ann.PermitsChanged += e => changed = e.Text;
            Ok(_ann.TakeAllAsync(bank));
            PollUntil(() => changed == "bank");
            Permit permit = _ann.GetPermit(bank, "main");
            Check.Equal((true, false, Verbs.None), (permit.Allows(Verbs.Withdraw),
                permit.Allows(Verbs.Withdraw | Verbs.Deposit), _ann.GetPermit(bank, "vault").Verbs));
            Check.Equal((2L, 10000L, 0L, 100), (permit.Quota, permit.PeriodSeconds, permit.Left,
                Percent((permit.UntilMilliseconds - _ann.ClockMilliseconds) / 1e7)));
        }

        private void DrawingBarsMakesNoGarbage()
        {
            Ok(_ann.CraftAsync("smelt"));
            DrawBars();
            long before = GC.GetAllocatedBytesForCurrentThread();
            double drawn = DrawBars();
            long after = GC.GetAllocatedBytesForCurrentThread();
            Check.Equal((0L, true), (after - before, drawn > 1));
        }

        private double DrawBars() => _ann.Own!.Orders[0].GetProgress(_ann.ClockMilliseconds) +
            _ann.GetPredicted(Slot.Main(7)).GetFreshness(_ann.ClockMilliseconds) +
            (_ann.GetPermit(_ann.OpenChests[0], "main").Allows(Verbs.Withdraw) ? 1 : 0);

        private int Freshness(Slot slot) => Percent(_ann.GetPredicted(slot).GetFreshness(_ann.ClockMilliseconds));

        private void Join(CofferClient client, string name, Role role) => Ok(client.ConnectAsync(
            Program.Variable("COFFER_SERVER"),
            Tickets.Make(Tickets.DevSecret, name, role, DateTimeOffset.UtcNow.AddHours(1))));

        private void Advance(long seconds)
        {
            Ok(_game.AdvanceClockAsync(seconds));
            Ok(_game.AdvanceClockAsync(0));
            Ok(_ann.SyncAsync());
        }

        private void PollUntil(Func<bool> isDone) => Check.PollUntil(isDone, _game, _ann, _bob);

        private Answer Ok(Task<Answer> request)
        {
            PollUntil(() => request.IsCompleted);
            Check.Equal("ok", request.Result.ToString());
            return request.Result;
        }
    }
}
