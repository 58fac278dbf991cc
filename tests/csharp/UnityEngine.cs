// The few declarations of Unity's that the sample uses, so that its use of Coffer can be type-checked.
namespace UnityEngine
{
    public class MonoBehaviour { }

    public static class Application
    {
        public static string persistentDataPath => ".";
    }

    public static class Debug
    {
        public static void Log(object message) { }
    }

    public static class GUILayout
    {
        public static bool Button(string text) => false;
    }
}
