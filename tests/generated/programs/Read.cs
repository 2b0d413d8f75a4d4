// Reads the session in the first file, and prints the body that turns one setting off.
// Then prints a body that writes back each stored value in the second file.

using System;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Serialization;
using Org.OpenAPITools.Model;

// The generated HostConfiguration registers the same converters.
var options = new JsonSerializerOptions();
var converters = typeof(Session).Assembly.GetExportedTypes().Where(type => type.IsSubclassOf(typeof(JsonConverter)));
foreach (var converter in converters) options.Converters.Add((JsonConverter)Activator.CreateInstance(converter));

var session = JsonSerializer.Deserialize<Session>(File.ReadAllText(args[0]), options);
Console.WriteLine($"{session.Game}, {session.Events[0].Type}, {session.Number}");
Console.WriteLine(JsonSerializer.Serialize(new SettingsRequest(autoplay: false), options));

foreach (var item in JsonSerializer.Deserialize<StoredValuePage>(File.ReadAllText(args[1]), options).Results)
    Console.WriteLine(JsonSerializer.Serialize(new StoreRequest(item.VarVersion, item.Value), options));
