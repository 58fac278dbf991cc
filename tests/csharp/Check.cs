using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace Coffer.Tests
{
    internal static class Check
    {
        public static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

        public static void That(bool condition, string what)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"expected that {what}");
            }
        }

        public static void Equal<T>(T expected, T found) =>
            That(EqualityComparer<T>.Default.Equals(expected, found), $"<{found}> is <{expected}>");

        public static void Contains(string part, string? text) =>
            That(text != null && text.Contains(part), $"<{text}> holds <{part}>");

        /// <summary>Compares the elements' texts, with a comma between them.</summary>
        public static void Lists<T>(string expected, IEnumerable<T> found) => Equal(expected, string.Join(", ", found));

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        /// <summary>It runs on a thread of its own, since Mono takes what is left on a stack for references.</summary>
        public static WeakReference Abandon(Func<object> make)
        {
            var abandoned = new WeakReference(null);
            var thread = new Thread(() => abandoned.Target = make());
            thread.Start();
            thread.Join();
            return abandoned;
        }

        public static void IsCollected(WeakReference abandoned) => PollUntil(() =>
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return !abandoned.IsAlive;
        });

        public static void PollUntil(Func<bool> isDone, params CofferClient[] clients)
        {
            var waited = Stopwatch.StartNew();
            while (!isDone())
            {
                That(waited.Elapsed < Patience, "the wait ends");
                Thread.Sleep(1);
                Array.ForEach(clients, client => client.Poll());
            }
        }
    }
}
