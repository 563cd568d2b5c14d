package resource

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

var (
	textPointer = reflect.TypeFor[*string]()
	stringList  = reflect.TypeFor[[]string]()
)

// checkShape refuses a struct that the rest of this package could not handle.
func (r *Resource) checkShape() error {
	var errs []error
	for _, name := range []string{"name", "partition", "subPath"} {
		if f := r.fields.Named(name); r.Collection != Partitions && (f == nil || f.Class != reconcile.Key || f.Type != stringType) {
			errs = append(errs, reconcile.Invalid(name, "the struct needs a string field with this JSON name, tagged key"))
		}
	}
	if r.description != nil && r.description.Type != textPointer {
		errs = append(errs, reconcile.Invalid("description", "must be a *string"))
	}
	if f := r.fields.Named("checksum"); r.upload != nil && (f == nil || f.Type != stringType) {
		errs = append(errs, reconcile.Invalid("checksum", "a file needs a string field with this JSON name"))
	}
	return errors.Join(append(errs, checkWords(r.fields))...)
}

func checkWords(fields codec.Fields) (err error) {
	for _, f := range fields {
		text := f.Leaf().Kind() == reflect.String && f.Type.Kind() != reflect.Map
		single := f.Type.Kind() == reflect.String
		rule := tagged(fields, "monitors") != nil && tagged(fields, "quorum") != nil
		for _, need := range []struct {
			words string
			met   bool
			what  string
		}{
			{"to address gateway named", text, "text"},
			{"probe escaped target", text && !f.IsList(), "one text"},
			{"type upload state health host", single, "a string"},
			{"word", f.Type == stringList, "a []string"},
			{"monitors", rule && f.Type == stringList, "a []string, and a field tagged quorum"},
			{"quorum", rule && f.Type == reflect.TypeFor[*int](), "an *int, and a field tagged monitors"},
			{"variables", f.Type == metadataType, "a map[string]*string"},
			{"port", f.Type.Kind() == reflect.Int, "an int"},
			{"flag pair", f.Leaf().Kind() == reflect.Bool && !f.IsList(), "a bool"},
			{"sub", f.IsList() && f.Children != nil && (!hasOwnURLs(f) || hasEntryName(f)), "a list of structs with the key name"},
		} {
			for word := range strings.FieldsSeq(need.words) {
				if f.Has(word) && !need.met {
					err = errors.Join(err, reconcile.Invalid(f.Path, "%s needs %s", word, need.what))
				}
			}
		}
		if isMetadata(f) && !f.Type.ConvertibleTo(metadataType) {
			err = errors.Join(err, reconcile.Invalid(f.Path, "must be a bigip.Metadata"))
		}
		err = errors.Join(err, checkWords(f.Children))
	}
	return err
}

func hasEntryName(f *codec.Field) bool {
	return slices.ContainsFunc(f.Children, namesEntry) || tagged(f.Children, "host") != nil && tagged(f.Children, "port") != nil
}
