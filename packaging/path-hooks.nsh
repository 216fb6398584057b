; Baton edits the PATH itself, since NSIS would cut one of more than 1,024 characters short.

!macro NSIS_HOOK_POSTINSTALL
  nsExec::ExecToLog '"$INSTDIR\baton.exe" path add'
  Pop $0
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  nsExec::ExecToLog '"$INSTDIR\baton.exe" path remove'
  Pop $0
!macroend
