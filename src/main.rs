fn main() -> std::process::ExitCode {
    homeroom::run()
}
