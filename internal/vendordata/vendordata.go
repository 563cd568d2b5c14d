// Package vendordata gives tests the vendors' own evidence, which is not part of
// this repository. TRUEUP_VENDOR_DATA names a folder that holds
//
//	vendors/VENDOR-fields.json   the vendor's class for each field
//	recordings/VENDOR/           replies of real devices
//	configs/                     saved configurations
//
// A test that needs it is skipped when the variable is not set.
//
//	reply := vendordata.Recording(t, "netscaler", "nsfeature.json")
//
//	var mapping = vendordata.Mapping{
//		Kinds: map[string][]string{"monitor": {"ltm/monitor/http", "ltm/monitor/tcp"}},
//		Paths: map[string]string{
//			"*.enabled":    "state",             // another name, in any kind
//			"pool.members": "ltm/pool/members:", // elements have a table of their own
//			"pool.members.node": "ltm/pool/members:name",
//		},
//		Exceptions: map[string]vendordata.Exception{
//			"node.drain": {Class: reconcile.WriteOnly, Reason: "an argument of the call that disables"},
//		},
//	}
//
//	func TestFieldClasses(t *testing.T) {
//		vendordata.CheckClasses(t, bigip.Schema(), mapping)
//	}
//
// [CheckFlips] holds the classes against the simulator instead, and needs no data.
package vendordata

import (
	"os"
	"path/filepath"
	"testing"
)

const variable = "TRUEUP_VENDOR_DATA"

// Recording returns a file, named with slashes, from the vendor's recordings.
func Recording(t testing.TB, vendor, name string) []byte {
	t.Helper()
	return read(t, "recordings", vendor, filepath.FromSlash(name))
}

// Config returns a device's saved configuration.
func Config(t testing.TB, name string) []byte {
	t.Helper()
	return read(t, "configs", name)
}

// read skips without the variable, but fails if that names the wrong place.
func read(t testing.TB, path ...string) []byte {
	t.Helper()
	dir := os.Getenv(variable)
	if dir == "" {
		t.Skipf("%s is not set", variable)
	}
	data, err := os.ReadFile(filepath.Join(dir, filepath.Join(path...)))
	if err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return data
}
