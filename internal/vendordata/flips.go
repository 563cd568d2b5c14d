package vendordata

import (
	"os"
	"slices"
	"testing"

	"github.com/trueup/trueup/internal/fielddoc"
	"github.com/trueup/trueup/reconcile"
)

// Flips counts the fields by the first check that notices a flipped class.
type Flips struct {
	ByVendor, ByGolden int
}

// CheckFlips shows that the tests of classes have teeth. In the driver's
// description it turns each field in turn from mutable or conditional to
// immutable, or from any other class to mutable, and fails the test if neither
// [CheckClasses] nor [fielddoc.CheckGolden] would notice. Without the vendor's
// data, the golden listing has to notice all.
func CheckFlips(t testing.TB, driver *reconcile.Driver, mapping Mapping, goldenPath string) (flips Flips) {
	t.Helper()
	golden, err := fielddoc.ReadGolden(goldenPath)
	if err != nil {
		t.Fatal(err)
	}
	entries := fielddoc.Entries(driver)
	vendorObjects := func(fielddoc.Entry) bool { return false }
	if os.Getenv(variable) != "" {
		vendor := readClassification(t, driver.Name())
		vendorObjects = func(e fielddoc.Entry) bool {
			_, err := mapping.judge(vendor, e)
			return err != nil
		}
	}
	// A check that fails anyway would seem to notice everything.
	if len(golden.Changes(entries)) > 0 || slices.ContainsFunc(entries, vendorObjects) {
		t.Fatal("the checks of classes must pass before any is flipped")
	}
	for i, e := range entries {
		entries[i].Class = flipped(e.Class)
		switch {
		case vendorObjects(entries[i]):
			flips.ByVendor++
		case len(golden.Changes(entries)) > 0:
			flips.ByGolden++
		default:
			t.Errorf("nothing notices if %s becomes %s", e.FullPath(), entries[i].Class)
		}
		entries[i] = e
	}
	t.Logf("%s: %d fields flipped; the vendor's classes or a pinned exception noticed %d, and the golden listing the other %d", driver.Name(), len(entries), flips.ByVendor, flips.ByGolden)
	return flips
}

func flipped(class reconcile.Class) reconcile.Class {
	if class == reconcile.Mutable || class == reconcile.Conditional {
		return reconcile.Immutable
	}
	return reconcile.Mutable
}
