package bigip

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	maxRecordBytes = 65520
	// maxOptionBytes keeps a URL well within what the device's web server takes.
	maxOptionBytes = 2000
)

// DataGroup is an internal data group: a table that iRules look things up in.
// A pool that a value names is created before it and kept while it is named.
type DataGroup struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Type        DataGroupType `json:"type,omitempty" trueup:"immutable,required"`
	Description *string       `json:"description,omitempty" default:""`
	Records     []Record      `json:"records,omitempty" trueup:"shared"`
}

// ObjectID gives the kind and the full path.
func (g DataGroup) ObjectID() reconcile.ID {
	return ObjectID(kindDataGroup, g.Partition, g.SubPath, g.Name)
}

// Record is one row of a data group.
type Record struct {
	_ [0]func()

	// Name is text, a whole number, or an address or network, as the group's type says.
	Name string `json:"name,omitempty" trueup:"key,required" f5:"verbatim"`
	Data string `json:"data,omitempty" trueup:"always" f5:"verbatim"`
}

func dataGroupResource(s *resource.Store) *resource.Resource {
	r := &resource.Resource{
		Object: DataGroup{}, Collection: resource.DataGroups,
		Hidden: func(raw api.Props) bool { return resource.IsLedger(raw.FullPath()) },
		Write: func(_ context.Context, _ resource.Object, body resource.Body) error {
			records, _ := body.Props["records"].([]api.Props)
			for _, record := range records {
				if isQuoted(record.Text("data")) { // the device eats one pair of quotes around a value
					record["data"] = `"` + record.Text("data") + `"`
				}
			}
			return nil
		},
	}
	r.Spec = resource.Spec{
		Update: func(ctx context.Context, request resource.UpdateRequest) error {
			return updateDataGroup(ctx, s, r, request)
		},
		Canonical: resource.Edit(DataGroup.canonical), Validate: resource.Ask(DataGroup.validate),
		Uses: resource.Ask(DataGroup.uses), MayUse: []string{kindPool},
		Align: func(p reconcile.Pair[resource.Object]) resource.Object {
			actual, records := p.Old.(DataGroup).values(), p.New.(DataGroup).Records
			for i, record := range records {
				if data := actual[record.Name]; data != nil && *data == resource.AddBackslashes(record.Data) {
					records[i].Data = *data
				}
			}
			return p.New
		},
	}
	return r
}

// uses allows for a routing table, from which an iRule picks its pool.
func (g DataGroup) uses() (ids []reconcile.ID) {
	home := api.FolderOf(g.ObjectID().Key)
	for _, record := range g.Records {
		if record.Data != "" && len(record.Data) <= api.MaxPathLength {
			ids = append(ids, candidates(kindPool, record.Data, home)...)
		}
	}
	return ids
}

func isQuoted(text string) bool { return len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' }

func (g DataGroup) values() map[string]*string {
	values := make(map[string]*string, len(g.Records))
	for i, record := range g.Records {
		values[record.Name] = &g.Records[i].Data
	}
	return values
}

func updateDataGroup(ctx context.Context, s *resource.Store, r *resource.Resource, request resource.UpdateRequest) (err error) {
	g := request.Desired.(DataGroup)
	edit := recordEdit(reconcile.DiffList(request.Current.(DataGroup).Records, g.Records))
	if request.MarkChanged || request.Changed("description") {
		edit = ""
	}
	if edit == "" && request.Changed("records") {
		if request, err = r.Refresh(ctx, request); err != nil {
			return err
		}
		if err := unescapeRecords(request); err != nil {
			return err
		}
	}
	body, err := r.Changes(ctx, request)
	if err != nil || len(body) == 0 {
		return err
	}
	write := api.Patch(r.Collection, g.ObjectID().Key, body)
	if edit != "" {
		write.Query, write.Body, write.Safety = "options="+rest.Escape(edit), api.Props{"name": g.Name}, rest.Once
	}
	return s.Do(ctx, write)
}

// unescapeRecords keeps what read back with backslashes from being written with them.
// Of another's record it cannot tell whether they are the device's.
func unescapeRecords(request resource.UpdateRequest) error {
	declared, isDeclared := request.Declared.(DataGroup)
	values, records := declared.values(), request.Desired.(DataGroup).Records
	for i, record := range records {
		switch data := values[record.Name]; {
		case data != nil && resource.AddBackslashes(*data) == record.Data:
			records[i].Data = *data
		case data == nil && isDeclared && strings.Contains(record.Data, `\`):
			return reconcile.Invalid("records", "this change writes all records, which could alter the backslashes in %q; "+
				"only add, change or remove records in one run, in plain words", record.Name)
		}
	}
	return nil
}

var plainWord = regexp.MustCompile(`^[\w./:,][\w./:,-]*$`)

// recordEdit gives tmsh words that make a change without naming the other records.
// It gives none unless one short command without quoting will do: the whole list
// is then written, so that a change always lands at once.
func recordEdit(changes reconcile.ListChanges[Record]) string {
	var modified []Record
	for _, pair := range changes.Changed {
		modified = append(modified, pair.New)
	}
	total := len(changes.Added) + len(modified) + len(changes.Removed)
	for verb, records := range map[string][]Record{"add": changes.Added, "modify": modified, "delete": changes.Removed} {
		if total == 0 || len(records) != total {
			continue
		}
		command := "records " + verb + " {"
		for _, record := range records {
			if !isPlain(record.Name) || len(command) > maxOptionBytes {
				return ""
			}
			if command += " " + record.Name; verb == "delete" || verb == "add" && record.Data == "" {
				continue
			}
			if command += " { data " + record.Data + " }"; !isPlain(record.Data) || len(command) > maxOptionBytes {
				return ""
			}
		}
		return command + " }"
	}
	return ""
}

// isPlain reports whether tmsh takes word as it is.
func isPlain(word string) bool {
	return len(word) < maxOptionBytes && plainWord.MatchString(word) && word != api.None && word != "all"
}

func (g DataGroup) canonical() DataGroup {
	for i, record := range g.Records {
		g.Records[i].Name, _ = g.Type.recordName(record.Name)
	}
	return g
}

// recordName spells a name as the device does, or returns it as it is.
func (t DataGroupType) recordName(name string) (canonical string, ok bool) {
	switch t {
	case DataGroupInteger:
		if number, err := strconv.ParseInt(name, 10, 64); err == nil {
			return strconv.FormatInt(number, 10), true
		}
	case DataGroupIP:
		if n, ok := address.ParseNetwork(name); ok {
			n.Address = n.Unique()
			return n.String(), true
		}
	default:
		return name, true
	}
	return name, false
}

func (g DataGroup) validate() error {
	var errs []error
	if known := g.Type.Values(); g.Type != "" && !slices.Contains(known, string(g.Type)) {
		errs = append(errs, reconcile.Invalid("type", "%q is not one of %s", string(g.Type), strings.Join(known, ", ")))
	}
	if resource.IsLedger(g.ObjectID().Key) {
		errs = append(errs, reconcile.Invalid("name", "is reserved for the record of who owns what"))
	}
	for _, record := range g.Records {
		if _, ok := g.Type.recordName(record.Name); !ok {
			errs = append(errs, reconcile.Invalid("records.name", "%q does not suit a data group of type %s", record.Name, g.Type))
		}
		if len(record.Data) > maxRecordBytes {
			errs = append(errs, reconcile.Invalid("records.data", "the value of %q is longer than %d bytes", record.Name, maxRecordBytes))
		}
	}
	return errors.Join(errs...)
}
