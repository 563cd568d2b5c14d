package bigip

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	uploadDirectory = "/var/config/rest/downloads/"
	uploadChunk     = 512 << 10
	// uploadRecord starts the ledger's record of an upload that is still to be removed.
	uploadRecord = "upload:"
)

// uploadName is checked before a name from the ledger goes to unix-rm.
var uploadName = regexp.MustCompile(`^trueup-[0-9a-f]{32}$`)

type upload struct{ name, content string }

// newUpload derives the name from the destination, since all uploads share one directory.
func newUpload(collection, key, content string) upload {
	digest := sha256.Sum256([]byte(collection + key))
	return upload{fmt.Sprintf("trueup-%x", digest[:16]), content}
}

// fileImport is the writes that need some uploads, and those that follow them.
type fileImport struct {
	partition     string
	uploads       []upload
	writes, after []rest.Request
}

func importing[R any](d *device, compose func(R) fileImport) func(context.Context, []R) []error {
	return func(ctx context.Context, requests []R) []error {
		jobs := make([]fileImport, len(requests))
		for i, request := range requests {
			jobs[i] = compose(request)
		}
		return d.runImports(ctx, jobs...)
	}
}

// runImports returns the error of each job. Uploads may be private keys, so the
// ledger lists them first: if this run is cut short, the next one removes them.
// That takes two writes for each partition, however many jobs there are.
func (d *device) runImports(ctx context.Context, jobs ...fileImport) []error {
	errs, records := make([]error, len(jobs)), map[string][]string{}
	for _, job := range jobs {
		for _, u := range job.uploads {
			records[job.partition] = append(records[job.partition], uploadRecord+u.name)
		}
	}
	touched, unlisted := slices.Sorted(maps.Keys(records)), map[string]error{}
	absent := map[string]bool{} // the uploads that are known not to be on the device
	for _, partition := range touched {
		d.unswept.Store(partition, true)
		var earlier []string
		earlier, unlisted[partition] = d.editLedger(ctx, partition, records[partition], nil)
		for _, record := range records[partition] {
			absent[strings.TrimPrefix(record, uploadRecord)] = !slices.Contains(earlier, record)
		}
	}
	for i, job := range jobs {
		if errs[i] = unlisted[job.partition]; errs[i] == nil {
			errs[i] = d.runImport(ctx, job, absent)
		}
	}
	for _, partition := range touched {
		_, _ = d.sweep(ctx, partition, absent) // a failed sweep is tried again when the run ends
	}
	return errs
}

// runImport leaves no upload on the device for longer than it is needed.
func (d *device) runImport(ctx context.Context, job fileImport, absent map[string]bool) (err error) {
	var sent []upload
	for _, u := range job.uploads {
		if err = d.send(ctx, u); errors.Is(err, reconcile.ErrForbidden) {
			err = fmt.Errorf("uploading a file needs the Administrator role: %w", err)
			break
		}
		if sent = append(sent, u); err != nil {
			break
		}
	}
	if err == nil {
		err = d.together(ctx, job.writes...)
	}
	if err == nil {
		err = d.together(ctx, job.after...)
	}
	for _, u := range sent {
		removal := d.removeUpload(ctx, u.name)
		if absent[u.name] = removal == nil; err == nil && removal != nil {
			err = fmt.Errorf("removing uploaded files: %w", removal)
		}
	}
	return err
}

func (d *device) send(ctx context.Context, u upload) error {
	offset := 0
	for chunk := range slices.Chunk([]byte(u.content), uploadChunk) {
		err := d.do(ctx, rest.Request{
			Method: http.MethodPost, Path: "/mgmt/shared/file-transfer/uploads/" + u.name, Raw: chunk, Safety: rest.Idempotent,
			Header: http.Header{"Content-Range": {fmt.Sprintf("%d-%d/%d", offset, offset+len(chunk)-1, len(u.content))}},
		})
		if err != nil {
			return err
		}
		offset += len(chunk)
	}
	return nil
}

func (d *device) unsweptPartitions() (partitions []string) {
	for key := range d.unswept.Range {
		partitions = append(partitions, key.(string))
	}
	slices.Sort(partitions)
	return partitions
}

func (d *device) sweepUploads(ctx context.Context) (wrote bool, err error) {
	for _, partition := range d.unsweptPartitions() {
		swept, failure := d.sweep(ctx, partition, nil)
		wrote, err = wrote || swept, errors.Join(err, failure)
	}
	return wrote, err
}

// sweep removes the uploads that a partition's ledger lists, unless they are known
// to be absent, and then their records. What this account may not remove stays
// listed for one that may.
func (d *device) sweep(ctx context.Context, partition string, absent map[string]bool) (wrote bool, err error) {
	records, exists, err := d.reader(nil).ledger(ctx, partition)
	var done []string
	for _, record := range records {
		name := strings.TrimPrefix(record, uploadRecord)
		if err != nil || !isUploadRecord(record) {
			continue
		}
		if !absent[name] {
			err = d.removeUpload(ctx, name)
		}
		if err == nil {
			done = append(done, record)
		} else if errors.Is(err, reconcile.ErrForbidden) {
			err = nil
		}
	}
	if wrote = err == nil && exists && (len(done) > 0 || len(records) == 0); wrote {
		_, err = d.editLedger(ctx, partition, nil, done)
	}
	if err != nil {
		return wrote, fmt.Errorf("removing uploaded files: %w", err)
	}
	d.unswept.Delete(partition)
	return wrote, nil
}

func isUploadRecord(record string) bool {
	name, ok := strings.CutPrefix(record, uploadRecord)
	return ok && uploadName.MatchString(name)
}

func (d *device) removeUpload(ctx context.Context, name string) error {
	request := post("util/unix-rm", props{"command": "run", "utilCmdArgs": uploadDirectory + name})
	return d.rest.Repeat(ctx, func(ctx context.Context) (again bool, err error) {
		var reply struct{ Command, CommandResult string }
		request.Safety, request.Into = rest.Idempotent, &reply
		switch err := d.do(ctx, request); {
		case err != nil:
			return false, err
		case reply.Command == "":
			return true, &reconcile.DeviceError{Operation: "POST " + request.Path, Message: "the reply does not show that the command ran"}
		case reply.CommandResult != "" && !strings.Contains(reply.CommandResult, "No such file"): // a failure comes as text
			return false, &reconcile.DeviceError{Operation: "POST " + request.Path, Message: reply.CommandResult}
		}
		return false, nil
	})
}
