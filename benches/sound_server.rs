//! Plays clicks through a real sound server and listens to them: how far they are from the
//! playhead, and what happens when the server stops or the default device changes.
//!
//! It starts a PulseAudio of its own, with no hardware, and needs `pulseaudio`, `pactl`, `parec` and
//! ALSA's PulseAudio plug-in.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use trowel::audio::{Clock, Output, Song, Transport};

const RATE: u32 = 48_000;
const CLICK_EVERY_SECONDS: f64 = 0.5;
const MOST_ERROR_MILLISECONDS: f64 = 10.0;
const MOST_IDLE_CPU_SHARE: f64 = 0.02;
/// Set for the second process, which has the private server in its environment.
const FOLDER_VARIABLE: &str = "TROWEL_SOUND_SERVER_FOLDER";

fn main() -> ExitCode {
    let is_sound = match env::var_os(FOLDER_VARIABLE) {
        Some(folder) => measure(folder.as_ref()),
        None => run_again_in_private_folder(),
    };
    ExitCode::from(u8::from(!is_sound))
}

fn run_again_in_private_folder() -> bool {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let home = folder.path();
    fs::write(home.join(".asoundrc"), "pcm.!default { type pulse }\n").expect("a writable folder");
    Command::new(env::current_exe().expect("this program"))
        .envs([FOLDER_VARIABLE, "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home)))
        .env("PULSE_SERVER", format!("unix:{}/socket", home.display()))
        .status()
        .is_ok_and(|status| status.success())
}

/// Ends when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn pactl(arguments: &str) -> bool {
    let output = Command::new("pactl").args(arguments.split(' ')).output();
    output.is_ok_and(|output| output.status.success())
}

fn start_server(folder: &Path) -> Running {
    let socket = folder.join("socket");
    let _ = fs::remove_file(&socket);
    let protocol = format!("module-native-protocol-unix socket={}", socket.display());
    let server = Command::new("pulseaudio")
        .args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "-L",
            &protocol,
        ])
        .args(["-L", "module-null-sink sink_name=first rate=48000"])
        .stderr(Stdio::null())
        .spawn();
    let server = Running(server.expect("pulseaudio is installed"));
    let answers = |_| {
        thread::sleep(Duration::from_millis(50));
        pactl("info")
    };
    assert!((0..200).any(answers), "the server did not start");
    server
}

/// Tells the moment of each click that a device plays.
fn listen_to(device: &str) -> (Running, Receiver<Instant>) {
    let mut recorder = Command::new("parec")
        .args(["--raw", "--format=s16le", "--channels=1", "--rate=48000"])
        .args(["--latency-msec=2", &format!("--device={device}.monitor")])
        .stdout(Stdio::piped())
        .spawn()
        .expect("parec is installed");
    let mut recording = recorder.stdout.take().expect("its output is piped");
    let (heard, clicks) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 1 << 16];
        let mut quiet_samples = 0;
        while let Ok(count @ 1..) = recording.read(&mut bytes) {
            let now = Instant::now();
            let (samples, _) = bytes[..count].as_chunks();
            for (index, sample) in samples.iter().enumerate() {
                if i16::from_le_bytes(*sample).unsigned_abs() < 4000 {
                    quiet_samples += 1;
                } else if std::mem::take(&mut quiet_samples) > RATE / 10 {
                    let age = (samples.len() - index) as f64 / f64::from(RATE);
                    let _ = heard.send(now - Duration::from_secs_f64(age));
                }
            }
        }
    });
    (Running(recorder), clicks)
}

struct Playing {
    transport: Transport,
    began: Instant,
}

impl Playing {
    fn clicks() -> Self {
        let period = (CLICK_EVERY_SECONDS * f64::from(RATE)) as u32;
        let frame = |index: u32| [if index % period < 96 { 0.8 } else { 0.0 }; 2];
        let song = Song::from_frames((0..RATE * 90).map(frame).collect(), RATE);
        let mut transport = Transport::new(Output::Device(None));
        transport.set_song(Some(Arc::new(song)));
        transport.play(0.0);
        let began = Instant::now();
        Self { transport, began }
    }

    /// Updates as a window does. Gives the moments at which the playhead passed a click.
    fn run_for(&mut self, seconds: u32) -> Vec<Instant> {
        let mut passed = Vec::new();
        for _ in 0..seconds * 60 {
            thread::sleep(Duration::from_secs(1) / 60);
            let before = self.transport.position();
            let now = Instant::now();
            let position = self.transport.update((now - self.began).as_secs_f64());
            let since_click = position % CLICK_EVERY_SECONDS;
            if position - since_click > before {
                passed.push(now - Duration::from_secs_f64(since_click));
            }
        }
        passed
    }

    fn is_heard_in_time(&mut self, device: &str, occasion: &str) -> bool {
        let (_recorder, clicks) = listen_to(device);
        // A device with nobody listening may have taken two seconds of sound ahead.
        self.run_for(5);
        let passed = self.run_for(6);
        self.run_for(1);
        let heard: Vec<Instant> = clicks.try_iter().collect();
        let since_start = |moment: &Instant| (*moment - self.began).as_secs_f64() * 1000.0;
        let error = |passed: &Instant| {
            let errors = heard
                .iter()
                .map(|heard| since_start(heard) - since_start(passed));
            errors.min_by(|a, b| a.abs().total_cmp(&b.abs()))
        };
        let mut errors: Vec<f64> = passed.iter().filter_map(error).collect();
        errors.sort_by(f64::total_cmp);
        let [earliest, .., latest] = errors[..] else {
            println!("{occasion}: nothing was heard");
            return false;
        };
        println!(
            "{occasion}: {} clicks were heard {earliest:.1} to {latest:.1} ms after the playhead",
            errors.len()
        );
        earliest.abs().max(latest.abs()) <= MOST_ERROR_MILLISECONDS
    }
}

fn measure(folder: &Path) -> bool {
    let server = start_server(folder);
    let mut playing = Playing::clicks();
    let mut is_sound = playing.is_heard_in_time("first", "At first");

    drop(server);
    playing.run_for(1);
    let cpu_time = cpu_time::ProcessTime::now();
    playing.run_for(5);
    let share = cpu_time.elapsed().as_secs_f64() / 5.0;
    let clock = playing.transport.clock();
    println!("With no server: {:.1}% of a core, {clock:?}", share * 100.0);
    is_sound &= share <= MOST_IDLE_CPU_SHARE && clock != Clock::Audio;

    let _server = start_server(folder);
    is_sound &= playing.is_heard_in_time("first", "With the server back");

    is_sound &= pactl("load-module module-null-sink sink_name=second rate=44100");
    is_sound &= pactl("set-default-sink second");
    is_sound &= playing.is_heard_in_time("second", "On another default device");

    is_sound &= pactl("unload-module module-null-sink");
    playing.run_for(2);
    is_sound &= pactl("load-module module-null-sink sink_name=third");
    is_sound & playing.is_heard_in_time("third", "After all devices were unplugged and one came")
}
