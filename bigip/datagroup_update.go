package bigip

import (
	"context"
	"regexp"
	"slices"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// maxOptionBytes keeps a URL well within what the device's web server takes.
const maxOptionBytes = 2000

// updateDataGroup edits the changed records if one plain command will do. Otherwise it
// writes them all, so that the change lands at once, unless that could alter any.
func updateDataGroup(ctx context.Context, s *resource.Store, r *resource.Resource, request resource.UpdateRequest) (err error) {
	g := request.Desired.(DataGroup)
	changes := reconcile.DiffList(request.Current.(DataGroup).Records, g.Records)
	commands, quoted := recordCommands(changes)
	whole := request.Changed("records") && (len(commands) != 1 || quoted || request.MarkChanged || request.Changed("description"))
	if whole {
		if request, err = r.Refresh(ctx, request); err != nil {
			return err
		}
		whole = unescapeRecords(request, changes)
	}
	body, err := r.Changes(ctx, request)
	if err != nil {
		return err
	}
	var writes []rest.Request
	if !whole {
		delete(body, "records")
		for _, command := range commands {
			edit := api.Patch(r.Collection, g.ObjectID().Key, api.Props{"name": g.Name})
			edit.Query, edit.Safety = "options="+rest.Escape(command), rest.Once
			writes = append(writes, edit)
		}
	}
	if len(body) > 0 {
		writes = append(writes, api.Patch(r.Collection, g.ObjectID().Key, body))
	}
	return s.Do(ctx, writes...)
}

// unescapeRecords keeps what read back with backslashes from being written with them.
// It fails on a record that may be another's, whose backslashes may or may not be the device's.
func unescapeRecords(request resource.UpdateRequest, changes reconcile.ListChanges[Record]) (ok bool) {
	declared, _ := request.Declared.(DataGroup)
	values, written, records := declared.values(), DataGroup{Records: writtenIn(changes)}.values(), request.Desired.(DataGroup).Records
	for i, record := range records {
		if data := values[record.Name]; data != nil && resource.AddBackslashes(*data) == record.Data {
			records[i].Data = *data
		} else if written[record.Name] == nil && resource.MayHaveAddedBackslashes(record.Data) {
			return false
		}
	}
	return true
}

// writtenIn gives the added records, and then the changed ones.
func writtenIn(changes reconcile.ListChanges[Record]) []Record {
	records := slices.Clone(changes.Added)
	for _, pair := range changes.Changed {
		records = append(records, pair.New)
	}
	return records
}

var plainWord = regexp.MustCompile(`^[\w./:,][\w./:,-]*$`)

// recordCommands gives tmsh words that make a change without naming the other records.
func recordCommands(changes reconcile.ListChanges[Record]) (commands []string, quoted bool) {
	word := func(text string) string {
		if len(text) < maxOptionBytes && plainWord.MatchString(text) && text != api.None && text != "all" {
			return text
		}
		quoted = true
		return `"` + resource.AddBackslashes(text) + `"`
	}
	for _, edit := range []struct {
		verb    string
		records []Record
	}{{"add", changes.Added}, {"modify", writtenIn(changes)[len(changes.Added):]}, {"delete", changes.Removed}} {
		var words string
		for i, record := range edit.records {
			if words += " " + word(record.Name); edit.verb == "modify" || edit.verb == "add" && record.Data != "" {
				words += " { data " + word(keepingQuotes(record.Data)) + " }"
			}
			if i == len(edit.records)-1 || len(words) > maxOptionBytes {
				commands, words = append(commands, "records "+edit.verb+" {"+words+" }"), ""
			}
		}
	}
	return commands, quoted
}
