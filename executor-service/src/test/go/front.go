package main

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"

	"github.com/google/uuid"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/simulator"
	"github.com/vmware/govmomi/vim25/types"
	vimxml "github.com/vmware/govmomi/vim25/xml"
)

const pageSize = 4

var (
	objectPattern = regexp.MustCompile(`(?s)<objects>.*?</objects>`)
	taskPattern   = regexp.MustCompile(`type="Task">([^<]+)<`)
)

// A front serves one request at a time, since the simulator's own locks do not cover all that it shares.
type front struct {
	sync.Mutex
	service  *simulator.Service
	requests []string
	// What to do with the next requests of each method.
	faults map[string][]string
	// Closed to let go of the replies that are held.
	released chan struct{}
	// Each finishes a task that is shown as running.
	slowTasks []func()
	pages     map[string][]string
}

func newFront(service *simulator.Service) *front {
	return &front{service: service, faults: map[string][]string{}, released: make(chan struct{}), pages: map[string][]string{}}
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := must(io.ReadAll(r.Body))
	reply := httptest.NewRecorder()
	fault, released := f.answer(reply, r, body)
	if fault == "slow-hold" {
		<-released
	}
	if fault == "slow-hold" || fault == "lose" {
		panic(http.ErrAbortHandler)
	}
	for name, values := range reply.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(reply.Code)
	_, _ = w.Write(reply.Body.Bytes())
}

func (f *front) answer(w *httptest.ResponseRecorder, r *http.Request, body []byte) (fault string, released chan struct{}) {
	f.Lock()
	defer f.Unlock()
	method := must(simulator.UnmarshalBody(types.TypeFunc(), body))
	f.requests = append(f.requests, method.Name+" "+strings.ReplaceAll(string(body), "\n", "&#10;"))
	if queue := f.faults[method.Name]; len(queue) > 0 {
		fault, f.faults[method.Name] = queue[0], queue[1:]
	}
	switch err := checkRequest(body); {
	case err != nil:
		w.WriteHeader(http.StatusInternalServerError)
		envelope(w, `<e:Fault><faultcode>ClientFaultCode</faultcode><faultstring>`+html.EscapeString(err.Error())+`</faultstring></e:Fault>`)
	case fault == "unavailable":
		w.WriteHeader(http.StatusServiceUnavailable)
	case fault == "entity":
		fmt.Fprint(w, `<!DOCTYPE a [<!ENTITY b "expanded">]><a>&b;</a>`)
	case fault == "skip" || fault == "no-space":
		task := newTask(method)
		task.Info.State = types.TaskInfoStateSuccess
		if fault == "no-space" {
			task.Info.State = types.TaskInfoStateError
			task.Info.Error = &types.LocalizedMethodFault{Fault: &types.NoDiskSpace{}, LocalizedMessage: "Insufficient disk space on datastore 'LocalDS_0'."}
		}
		returnTask(w, method, task)
	case fault == "slow-hold":
		task := newTask(method)
		f.slowTasks = append(f.slowTasks, func() {
			id := taskPattern.FindStringSubmatch(f.simulate(httptest.NewRecorder(), r, method, body))[1]
			done := simulator.Map.Get(types.ManagedObjectReference{Type: "Task", Value: id}).(*simulator.Task).Info
			task.Info.State, task.Info.Result, task.Info.Error = done.State, done.Result, done.Error
		})
		returnTask(w, method, task)
	case method.Name == "ContinueRetrievePropertiesEx":
		f.page(w, method.Name, f.pages[method.Body.(*types.ContinueRetrievePropertiesEx).Token])
	default:
		objects := objectPattern.FindAllString(f.simulate(w, r, method, body), -1)
		if len(objects) > pageSize {
			w.Body.Reset()
			f.page(w, method.Name, objects)
		}
	}
	return fault, f.released
}

func (f *front) simulate(w *httptest.ResponseRecorder, r *http.Request, method *simulator.Method, body []byte) string {
	if method.Name == "CloneVM_Task" {
		if source, found := simulator.Map.Get(method.This).(*simulator.VirtualMachine); found {
			// The simulator would give the clone the very same devices, so that a change to one showed in both.
			own := source.Config.Hardware
			source.Config.Hardware = copyOf(own)
			defer func() { source.Config.Hardware = own }()
		}
	}
	request := r.Clone(background)
	request.Body = io.NopCloser(bytes.NewReader(body))
	f.service.ServeSDK(w, request)
	if relocation, is := method.Body.(*types.RelocateVM_Task); is {
		// The simulator leaves the disks where they were.
		devices := object.VirtualDeviceList(simulator.Map.Get(method.This).(*simulator.VirtualMachine).Config.Hardware.Device)
		for i, disk := range relocation.Spec.Disk {
			devices.FindByKey(disk.DiskId).GetVirtualDevice().Backing.(*types.VirtualDiskFlatVer2BackingInfo).Datastore = &relocation.Spec.Disk[i].Datastore
		}
	}
	identifyDisks()
	return w.Body.String()
}

// The simulator gives every list at once, where vCenter may give it in pages of any size.
func (f *front) page(w io.Writer, method string, objects []string) {
	token := ""
	if len(objects) > pageSize {
		id := uuid.NewString()
		f.pages[id], objects, token = objects[pageSize:], objects[:pageSize], "<token>"+id+"</token>"
	}
	respond(w, method, "<returnval>"+token+strings.Join(objects, "")+"</returnval>")
}

func newTask(method *simulator.Method) *simulator.Task {
	machine := simulator.Map.Get(method.This).(*simulator.VirtualMachine)
	task := simulator.CreateTask(machine, strings.ToLower(strings.TrimSuffix(method.Name, "VM_Task")), nil)
	task.Info.State = types.TaskInfoStateRunning
	machine.RecentTask = append(machine.RecentTask, task.Self)
	return task
}

func returnTask(w io.Writer, method *simulator.Method, task *simulator.Task) {
	respond(w, method.Name, `<returnval type="Task">`+task.Self.Value+`</returnval>`)
}

func respond(w io.Writer, method, content string) {
	envelope(w, `<`+method+`Response xmlns="urn:vim25">`+content+`</`+method+`Response>`)
}

func envelope(w io.Writer, content string) {
	fmt.Fprint(w, `<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/"><e:Body>`, content, `</e:Body></e:Envelope>`)
}

func copyOf(hardware types.VirtualHardware) (copied types.VirtualHardware) {
	decoder := vimxml.NewDecoder(bytes.NewReader(must(vimxml.Marshal(hardware))))
	decoder.TypeFunc = types.TypeFunc()
	check(decoder.Decode(&copied))
	for _, device := range copied.Device {
		if card, is := device.(types.BaseVirtualEthernetCard); is {
			card.GetVirtualEthernetCard().MacAddress = ""
		}
	}
	return copied
}

// Gives each disk the UUID and the size in bytes that vCenter always reports.
func identifyDisks() {
	for _, entity := range simulator.Map.All("VirtualMachine") {
		for _, device := range entity.(*simulator.VirtualMachine).Config.Hardware.Device {
			if disk, is := device.(*types.VirtualDisk); is {
				disk.CapacityInBytes = disk.CapacityInKB * 1024
				if backing := disk.Backing.(*types.VirtualDiskFlatVer2BackingInfo); backing.Uuid == "" {
					backing.Uuid = uuid.NewString()
				}
			}
		}
	}
}
