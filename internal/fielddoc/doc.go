// Package fielddoc writes down what a driver says about its fields: a Markdown
// reference for users, and a golden listing that keeps classes from changing by
// accident.
//
// A vendor package has the line
//
//	//go:generate go run gen_fields.go
//
// and beside it gen_fields.go:
//
//	//go:build ignore
//
//	package main
//
//	func main() {
//		if err := fielddoc.WriteReference(netscaler.Schema(), ".", "../docs/reference/netscaler"); err != nil {
//			log.Fatal(err)
//		}
//	}
//
// Its test holds the listing:
//
//	func TestFieldListing(t *testing.T) {
//		fielddoc.CheckGolden(t, netscaler.Schema(), "testdata/fields.golden")
//	}
//
// Run that with TRUEUP_UPDATE_GOLDEN=1 to write the file. The switch still refuses
// a new field that is managed when left out, in a kind that the file already
// has, since an upgrade would strip that field from callers' devices. For a kind
// that has never been released, TRUEUP_UPDATE_GOLDEN=unreleased accepts it.
package fielddoc
