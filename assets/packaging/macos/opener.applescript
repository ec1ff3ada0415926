-- Finder passes a file as an Apple event, which winit does not deliver. This turns it into a command line.
-- It is built as Petri.app/Contents/Applications/Open in Petri.app.
on open theFiles
	set program to POSIX path of (path to me) & "../../MacOS/petri"
	set commandLine to quoted form of program & " --reuse-window --"
	repeat with theFile in theFiles
		set commandLine to commandLine & " " & quoted form of POSIX path of theFile
	end repeat
	do shell script commandLine & " >/dev/null 2>&1 &"
end open
