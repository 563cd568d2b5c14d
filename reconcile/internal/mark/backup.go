package mark

import (
	"cmp"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

const (
	// As with kindPrefix, an earlier release leaves these marks alone.
	backupPrefix = "backup."
	// pieceLength keeps a mark within what every ledger takes.
	pieceLength = 400
	pieceFormat = "%d/%d/%d/%s"
)

// Labels spell these characters as they are.
var backupEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// Backup is a copy of an object's shared lists. It is in the ledger for as long as a
// run has taken others' entries off the device.
type Backup struct {
	Object ident.ID
	Owner  string
	// Number is higher in a later backup of the object.
	Number int
	Data   []byte
}

// Marks writes the backup in pieces. Like a claim's, their keys start with the object's.
func (b Backup) Marks() (marks []Mark) {
	pieces := slices.Collect(slices.Chunk([]byte(backupEncoding.EncodeToString(b.Data)), pieceLength))
	for i, text := range pieces {
		id := ident.ID{Kind: backupPrefix + b.Object.Kind, Key: b.Object.Key + "\t" + fmt.Sprintf(pieceFormat, b.Number, i+1, len(pieces), text)}
		marks = append(marks, Record{ID: id, Owners: []string{b.Owner}}.Mark())
	}
	return marks
}

// Piece is one mark of a Backup.
type Piece struct {
	Mark   Mark
	Object ident.ID
	Owner  string
	Number int

	index, count int
	text         string
}

// Piece reads one of the marks that Backup.Marks has written.
func (m Mark) Piece() (p Piece, ok bool) {
	if !strings.Contains(string(m), ":"+backupPrefix) {
		return p, false
	}
	r, _ := m.Parse()
	kind, isBackup := strings.CutPrefix(r.ID.Kind, backupPrefix)
	key, rest, _ := strings.Cut(r.ID.Key, "\t")
	if _, err := fmt.Sscanf(rest, pieceFormat, &p.Number, &p.index, &p.count, &p.text); err != nil || !isBackup || len(r.Owners) != 1 {
		return Piece{}, false
	}
	p.Mark, p.Object, p.Owner = m, ident.ID{Kind: kind, Key: key}, r.Owners[0]
	return p, true
}

// LatestBackup gives the data of the last backup that is whole among one object's
// pieces, or nil. A run that was cut may have written or removed only some.
func LatestBackup(pieces []Piece) []byte {
	pieces = slices.SortedFunc(slices.Values(pieces), func(a, b Piece) int { return cmp.Or(b.Number-a.Number, a.index-b.index) })
	var text strings.Builder
	number, next := 0, 0
	for _, p := range pieces {
		if p.index == 1 {
			text.Reset()
			number, next = p.Number, 1
		}
		if p.Number != number || p.index != next {
			continue
		}
		text.WriteString(p.text)
		if next++; p.index == p.count {
			if data, err := backupEncoding.DecodeString(text.String()); err == nil {
				return data
			}
		}
	}
	return nil
}
