package bigip

import (
	"context"
	"errors"
	"regexp"
	"strconv"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	dataGroups     = "ltm/data-group/internal"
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
	Description *string       `json:"description,omitempty"`
	Records     []Record      `json:"records,omitempty"`
}

// ObjectID gives the kind and the full path.
func (g DataGroup) ObjectID() reconcile.ID {
	return objectID(kindDataGroup, g.Partition, g.SubPath, g.Name)
}

// Record is one row of a data group.
type Record struct {
	_ [0]func()

	// Name is text, a whole number, or an address or network, as the group's type says.
	Name string `json:"name,omitempty" trueup:"key,required" f5:"verbatim"`
	Data string `json:"data,omitempty" trueup:"always" f5:"verbatim"`
}

// DataGroupType is the type of the names in a data group.
type DataGroupType string

// The values of [DataGroupType].
const (
	DataGroupString  DataGroupType = "string"
	DataGroupIP      DataGroupType = "ip"
	DataGroupInteger DataGroupType = "integer"
)

// Values lists the known values.
func (DataGroupType) Values() []string {
	return words(DataGroupString, DataGroupIP, DataGroupInteger)
}

func (d *device) dataGroupKind() reconcile.Kind {
	r := newResource[DataGroup](d, dataGroups, dataGroupNames)
	r.hidden = func(raw props) bool { return isLedger(raw.fullPath()) }
	r.write = func(_ context.Context, _ DataGroup, draft draft) error {
		records, _ := draft.body["records"].([]any)
		for _, item := range records {
			// The device eats one pair of quotes around a value.
			if record, _ := item.(props); isQuoted(record.text("data")) {
				record["data"] = `"` + record.text("data") + `"`
			}
		}
		return nil
	}
	return r.kind(reconcile.KindSpec[DataGroup]{
		Update: func(ctx context.Context, request reconcile.UpdateRequest[DataGroup]) error {
			return updateDataGroup(ctx, r, request)
		},
		Canonical: DataGroup.canonical,
		Validate:  DataGroup.validate,
		Uses:      DataGroup.uses,
		MayUse:    []string{kindPool},
		Align: func(p reconcile.Pair[DataGroup]) DataGroup {
			actual := p.Old.values()
			for i, record := range p.New.Records {
				alignText(actual[record.Name], &p.New.Records[i].Data, addBackslashes)
			}
			return p.New
		},
	})
}

// uses allows for a routing table, from which an iRule picks its pool.
func (g DataGroup) uses() (ids []reconcile.ID) {
	home := folderOf(g.ObjectID().Key)
	for _, record := range g.Records {
		if record.Data != "" && len(record.Data) <= maxPathLength {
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

func updateDataGroup(ctx context.Context, r *resource[DataGroup], request reconcile.UpdateRequest[DataGroup]) error {
	edit := recordEdit(reconcile.DiffList(request.Current.Records, request.Desired.Records))
	// What read back with backslashes must not be written with them.
	declared := request.Declared.values()
	for i, record := range request.Desired.Records {
		if data := declared[record.Name]; data != nil && addBackslashes(*data) == record.Data {
			request.Desired.Records[i].Data = *data
		}
	}
	body, err := r.changes(ctx, request)
	if err != nil || len(body) == 0 {
		return err
	}
	write := patch(dataGroups, request.Desired.ObjectID().Key, body)
	if edit != "" && len(body) == 1 {
		write.Query, write.Body, write.Safety = "options="+rest.Escape(edit), props{"name": request.Desired.Name}, rest.Once
	}
	return r.do(ctx, write)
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
	return len(word) < maxOptionBytes && plainWord.MatchString(word) && word != none && word != "all"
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
		if n, ok := parseNetwork(name); ok {
			n.address = n.unique()
			return n.String(), true
		}
	default:
		return name, true
	}
	return name, false
}

func (g DataGroup) validate() error {
	errs := []error{checkKnown("type", g.Type)}
	if isLedger(g.ObjectID().Key) {
		errs = append(errs, reconcile.Invalid("name", "is reserved for the record of who owns the certificates"))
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
