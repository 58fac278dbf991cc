#nullable enable
using System;
using System.IO;
using Coffer;
using UnityEngine;

/// <summary>Put it on any GameObject. It starts a server in the game, and draws each slot as a button.</summary>
public sealed class Backpack : MonoBehaviour
{
    private const string CatalogText = @"{""items"": [{""key"": ""gold"", ""name"": ""Gold"", ""max_stack"": 99}]}";

    private CofferServer? _server;
    private CofferClient? _player;

    private async void Start()
    {
        _server = CofferServer.Start(new ServerOptions
        {
            Folder = Path.Combine(Application.persistentDataPath, "save"),
            CatalogText = CatalogText,
        });
        _player = _server.CreateClient();
        string ticket = _server.MakeTicket("ann", Role.CreativePlayer, TimeSpan.FromHours(1));
        Answer answer = await _player.ConnectAsync(CofferServer.LocalAddress, ticket);
        if (answer.IsOk)
        {
            answer = await _player.AddAsync(Owner.Player("ann"), "gold", 10);
        }
        Debug.Log($"Coffer: {answer}");
    }

    private void Update()
    {
        _player?.Poll();
        _player?.Frame();
    }

    private void OnGUI()
    {
        for (int i = 0; _player != null && i < 8; i++)
        {
            ItemStack stack = _player.GetPredicted(Slot.Main(i));
            if (GUILayout.Button(stack.Item == null ? "-" : $"{stack.Count} {stack.Item.Name}"))
            {
                _ = _player.ClickAsync(Slot.Main(i));
            }
        }
    }

    // The editor keeps native libraries loaded between plays, so a server that is left holds its save.
    private void OnDestroy()
    {
        _player?.Dispose();
        _server?.Dispose();
    }
}
