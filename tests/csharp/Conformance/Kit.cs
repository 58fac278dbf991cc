using System;
using System.Collections.Generic;
using System.Globalization;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>Makes the conformance suite's calls on a client, and puts its events in the suite's words.</summary>
    internal sealed class Kit
    {
        private readonly CofferClient _client;

        public Kit(CofferClient client)
        {
            _client = client;
            client.Connected += _ => Told.Add("ready");
            client.Disconnected += e => Told.Add($"disconnected {e.Reason.GetName()}");
            client.Ended += e => Told.Add($"ended {e.Reason.GetName()}");
            client.CatalogChanged += _ => Told.Add("catalog");
            client.Cued += e => Told.Add(e.Cue == Cue.Equip ? "cue equip" : "cue pickup");
            client.ChestOpened += Opened;
            client.Shown += Opened;
            client.ChestClosed += Closed;
            client.Hidden += Closed;
            client.TagChanged += Retagged;
            client.Broke += Retagged;
            client.TradeAsked += e => Told.Add($"asked {e.Player}");
            client.TradeEnded += e => Told.Add($"trade_ended {e.Reason.GetName()}");
            client.MailArrived += e => Told.Add($"mailed {e.Player ?? "game"}");
            client.Used += e => Told.Add($"event {e.Value} used {e.Player}");
            client.PlayerArrived += e => Told.Add($"news arrived {e.Player}");
        }

        public List<string> Told { get; } = new();

        public int Unanswered { get; private set; }

        public static int Number(string digits) => int.Parse(digits, CultureInfo.InvariantCulture);

        /// <summary>Such as "move own main:0 open:box main:1".</summary>
        public void Call(string call)
        {
            string[] words = call.Split(' ');
            _ = TellAnswer(words[0], Ask(words));
        }

        private async Task TellAnswer(string verb, Task<Answer> request)
        {
            Unanswered++;
            Answer answer = await request;
            Unanswered--;
            Told.Add($"answer {verb} {answer.Reason.GetName()} {answer.Value}");
        }

        private Task<Answer> Ask(string[] words) => words[0] switch
        {
            "click" => _client.ClickAsync(SlotAt(words, 1)),
            "right_click" => _client.RightClickAsync(SlotAt(words, 1)),
            "move" => _client.MoveAsync(SlotAt(words, 1), SlotAt(words, 3)),
            "craft" => _client.CraftAsync(words[1], Number(words[2])),
            "open" => _client.OpenAsync(words[1]),
            "close" => _client.CloseAsync(HandleOf(words[1])),
            "belt" => _client.SetBeltAsync(Number(words[1]), SlotAt(words, 2)),
            "trade_ask" => _client.AskTradeAsync(words[1]),
            "trade_offer" => _client.OfferTradeAsync(SlotAt(words, 1), Number(words[3])),
            "trade_accept" => _client.AcceptTradeAsync(_client.Trade!.Revision),
            "add" => _client.AddAsync(Owner.Player(words[1]), words[2], Number(words[3])),
            "follow" => _client.FollowAsync(Owner.Player(words[1])),
            "listen" => _client.ListenAsync(words[1]),
            "verify" => _client.VerifyAsync(),
            _ => throw new ArgumentException($"no call is named {words[0]}"),
        };

        private long HandleOf(string owner) => owner == "own" ? Slot.Own : _client.FindChest(owner.Split(':')[1]) ?? -1;

        private Slot SlotAt(string[] words, int first)
        {
            string[] place = words[first + 1].Split(':');
            return new Slot(HandleOf(words[first]), place[0], Number(place[1]));
        }

        private void Opened(ClientEvent e) => Told.Add($"opened {e.Text}");

        private void Closed(ClientEvent e) => Told.Add($"closed {e.Text} {e.Reason.GetName()}");

        private void Retagged(ClientEvent e) => Told.Add($"retagged {e.Item!.Key} {e.Text} {e.Value}");
    }
}
